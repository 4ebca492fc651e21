fault.message_gone:
  en: The order's first message was deleted, or can no longer be changed.
  cs: První zpráva o objednávce byla smazána, nebo už ji nelze změnit.
  sk: Prvá správa o objednávke bola zmazaná alebo ju už nemožno zmeniť.
