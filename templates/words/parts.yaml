# Saving and testing sources and destinations.
edit.same_place:
  en: the destination “{0:destination}” already leads to the same place, so what is sent to both would arrive twice
  cs: na stejné místo už vede cíl „{0:destination}“. Co se pošle do obou, přijde dvakrát
  sk: na rovnaké miesto už vedie cieľ „{0:destination}“. Čo sa pošle do oboch, príde dvakrát
destination.confirm: {en: Save it all the same, cs: Přesto uložit, sk: Napriek tomu uložiť}
test.arrived:
  en: "The test message was delivered to {0:n} of {1:n} recipients."
  cs: "Zkušební zpráva byla doručena jen některým příjemcům: {0:n} z {1:n}."
  sk: "Skúšobná správa bola doručená len niektorým príjemcom: {0:n} z {1:n}."
test.missed:
  en: The test message was not delivered to {0}.
  cs: Zkušební zprávu se nepodařilo doručit na {0}.
  sk: Skúšobnú správu sa nepodarilo doručiť na {0}.
source.webhook.unsaved: {en: It works once the source is saved., cs: Začne fungovat po uložení zdroje., sk: Začne fungovať po uložení zdroja.}
source.continue: {en: Continue setting up, cs: Pokračovat v nastavení, sk: Pokračovať v nastavení}
trouble.source_exists:
  en: This source is saved already, and no second one was made. To change it, use the form below.
  cs: Tento zdroj už je uložený, druhý jsme nevytvořili. Změnit ho můžete ve formuláři níže.
  sk: Tento zdroj už je uložený, druhý sme nevytvorili. Zmeniť ho môžete vo formulári nižšie.
step.disconnected:
  en: The webhooks of the removed source “{0:source}” were removed from the e-shop
  cs: Webhooky odstraněného zdroje „{0:source}“ jsme z e-shopu odebrali
  sk: Webhooky odstráneného zdroja „{0:source}“ sme z e-shopu odobrali
step.not_disconnected:
  en: The webhooks of the removed source “{0:source}” could not be removed from the e-shop
  cs: Webhooky odstraněného zdroje „{0:source}“ se z e-shopu nepodařilo odebrat
  sk: Webhooky odstráneného zdroja „{0:source}“ sa z e-shopu nepodarilo odobrať
