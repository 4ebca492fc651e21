notice.concern:
  title:
    cs: "{% if notice.reminder %}Stále trvá: {% endif %}{{ notice.title }}"
    sk: "{% if notice.reminder %}Stále trvá: {% endif %}{{ notice.title }}"
    en: "{% if notice.reminder %}Reminder: {% endif %}{{ notice.title }}"
  body: "{{ notice.reason }}\n{% for title in notice.others %}\n- {{ title }}{% endfor %}"
  fields:
    - name: {cs: Začátek, sk: Začiatok, en: Since}
      value: "{% if notice.since %}{{ notice.since | datetime }}{% endif %}"
    - name: {cs: Dotčené objednávky, sk: Dotknuté objednávky, en: Orders affected}
      value: "{% if notice.count > 0 %}{{ notice.count | number }}{% endif %}"
  link: "{{ notice.url }}"
  label: <<open_notify>>
  color: red

notice.mended:
  title: "{{ notice.title }}"
  body: "{{ notice.detail }}\n{% for title in notice.others %}\n- {{ title }}{% endfor %}"
  fields:
    - name: {cs: Začátek potíží, sk: Začiatok problémov, en: The trouble began}
      value: "{% if notice.since %}{{ notice.since | datetime }}{% endif %}"
  link: "{{ notice.url }}"
  label: <<open_notify>>
  color: green

notice.import:
  title:
    cs: 'Import starších objednávek: {{ notice.count | number }}'
    sk: 'Import starších objednávok: {{ notice.count | number }}'
    en: '{{ notice.count | number }} older {{ notice.count | plural: "order was", "orders were" }} imported'
  body:
    cs: "Do zdroje „{{ notice.about }}“ přibyly objednávky starší než 7 dní. Nejsou nové, proto se jednotlivě neoznamují."
    sk: "Do zdroja „{{ notice.about }}“ pribudli objednávky staršie ako 7 dní. Nie sú nové, preto sa jednotlivo neoznamujú."
    en: "Orders over 7 days old were added to the source “{{ notice.about }}”. They are not new, so they are not announced one by one."
  link: "{{ notice.url }}"
  label: <<open_notify>>

notice.unread_change:
  title:
    cs: Objednávka {{ notice.about }} se změnila, podrobnosti chybí
    sk: Objednávka {{ notice.about }} sa zmenila, podrobnosti chýbajú
    en: Order {{ notice.about }} changed, and the detail is missing
  body:
    cs: "Nepodařilo se zjistit, zda byla zaplacena, stornována nebo změnila stav. Podívejte se na ni v administraci.\n\n<<notice_reason>>"
    sk: "Nepodarilo sa zistiť, či bola zaplatená, stornovaná alebo zmenila stav. Pozrite si ju v administrácii.\n\n<<notice_reason>>"
    en: "{{ notice.service }} could not find out whether it was paid, cancelled or given another status. Look at it in the administration.\n\n<<notice_reason>>"
  link: "{{ notice.url }}"
  label: <<open_notify>>
  color: orange

notice.test:
  title:
    cs: Zkušební zpráva ze služby {{ notice.service }}
    sk: Skúšobná správa zo služby {{ notice.service }}
    en: A test message from {{ notice.service }}
  body:
    cs: Cíl „{{ notice.about }}“ funguje. Sem budou chodit zprávy z obchodu <<shop_name>>.
    sk: Cieľ „{{ notice.about }}“ funguje. Sem budú chodiť správy z obchodu <<shop_name>>.
    en: The destination “{{ notice.about }}” works. Messages from <<shop_name>> will arrive here.
  link: "{{ notice.url }}"
  label: <<open_notify>>
  color: green

notice.sign_in:
  title:
    cs: Přihlášení do služby {{ notice.service }}
    sk: Prihlásenie do služby {{ notice.service }}
    en: Sign in to {{ notice.service }}
  body:
    cs: "Odkazem níže se přihlásíte k oznámením {% if notice.about != '' %}obchodu <<shop_name>>{% else %}svých obchodů{% endif %}. Lze ho použít jen jednou a platí omezenou dobu.\n\nPokud jste o přihlášení nežádali, tento e-mail ignorujte."
    sk: "Odkazom nižšie sa prihlásite k oznámeniam {% if notice.about != '' %}obchodu <<shop_name>>{% else %}svojich obchodov{% endif %}. Dá sa použiť iba raz a platí obmedzený čas.\n\nAk ste o prihlásenie nežiadali, tento e-mail ignorujte."
    en: "The link below signs you in to the notifications of {% if notice.about != '' %}<<shop_name>>{% else %}your shops{% endif %}. It works once, and for a limited time.\n\nIf you did not ask to sign in, ignore this email."
  link: "{{ notice.url }}"
  label: {cs: Přihlásit se, sk: Prihlásiť sa, en: Sign in}
  color: blue

notice.invitation:
  title:
    cs: Pozvánka do služby {{ notice.service }}
    sk: Pozvánka do služby {{ notice.service }}
    en: An invitation to {{ notice.service }}
  body:
    cs: "Nyní můžete spravovat oznámení obchodu <<shop_name>>. Odkaz níže lze použít jen jednou a platí omezenou dobu.\n\nPokud pozvánku nečekáte, tento e-mail ignorujte."
    sk: "Teraz môžete spravovať oznámenia obchodu <<shop_name>>. Odkaz nižšie sa dá použiť iba raz a platí obmedzený čas.\n\nAk pozvánku nečakáte, tento e-mail ignorujte."
    en: "You can now manage the notifications of <<shop_name>>. The link below works once, and for a limited time.\n\nIf you did not expect this invitation, ignore this email."
  link: "{{ notice.url }}"
  label: {cs: Přijmout pozvánku, sk: Prijať pozvánku, en: Accept the invitation}
  color: blue

notice.welcome:
  title:
    cs: Vítejte ve službě {{ notice.service }}
    sk: Vitajte v službe {{ notice.service }}
    en: Welcome to {{ notice.service }}
  body:
    cs: "Doplněk je v obchodě <<shop_name>> nainstalován a o každé nové objednávce vám napíšeme na tuto adresu.\n\nV nastavení můžete připojit Slack nebo Discord, vybrat další oznámení a pozvat kolegy. Odkaz níže vás přihlásí; lze ho použít jednou, do 7 dní.\n\nPozději se přihlásíte z nastavení doplňku v administraci obchodu, nebo na adrese {{ notice.detail }}"
    sk: "Doplnok je v obchode <<shop_name>> nainštalovaný a o každej novej objednávke vám napíšeme na túto adresu.\n\nV nastaveniach môžete pripojiť Slack alebo Discord, vybrať ďalšie oznámenia a pozvať kolegov. Odkaz nižšie vás prihlási; dá sa použiť raz, do 7 dní.\n\nNeskôr sa prihlásite z nastavení doplnku v administrácii obchodu alebo na adrese {{ notice.detail }}"
    en: "The add-on is installed in <<shop_name>>, and each new order will be announced to this address.\n\nIn the console you can connect Slack or Discord, choose more notifications and invite colleagues. The link below signs you in; it works once, within 7 days.\n\nLater, sign in from the add-on's settings in your shop's administration, or at {{ notice.detail }}"
  link: "{{ notice.url }}"
  label: <<open_notify>>
  color: green

notice.sign_up:
  title:
    cs: Dokončete registraci do služby {{ notice.service }}
    sk: Dokončite registráciu do služby {{ notice.service }}
    en: Finish signing up for {{ notice.service }}
  body:
    cs: "Odkazem níže potvrdíte svou adresu a založíte svůj obchod ve službě {{ notice.service }}.\n\nPokud jste se neregistrovali, tento e-mail ignorujte."
    sk: "Odkazom nižšie potvrdíte svoju adresu a založíte svoj obchod v službe {{ notice.service }}.\n\nAk ste sa neregistrovali, tento e-mail ignorujte."
    en: "The link below confirms your address and sets up your shop in {{ notice.service }}.\n\nIf you did not sign up, ignore this email."
  link: "{{ notice.url }}"
  label: {cs: Dokončit registraci, sk: Dokončiť registráciu, en: Finish signing up}
  color: blue

notice.confirm_recipient:
  title: {cs: Potvrďte odběr oznámení, sk: Potvrďte odber oznámení, en: Confirm that you want notifications}
  body:
    cs: "Obchod <<shop_name>> chce na tuto adresu posílat svá oznámení.\n\nPokud o ně nestojíte, nemusíte nic dělat: bez potvrzení vám žádná nepřijdou."
    sk: "Obchod <<shop_name>> chce na túto adresu posielať svoje oznámenia.\n\nAk o ne nemáte záujem, nemusíte nič robiť: bez potvrdenia vám žiadne neprídu."
    en: "The shop <<shop_name>> wants to send its notifications to this address.\n\nIf you do not want them, do nothing: none are sent until you confirm."
  link: "{{ notice.url }}"
  label: {cs: Potvrdit odběr, sk: Potvrdiť odber, en: Confirm}
  color: blue
