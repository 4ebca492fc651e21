type.email:
  en: Email
  cs: E-mail
  sk: E-mail
type.email.about:
  en: To you, colleagues or your accountant.
  cs: Vám, kolegům nebo účetní.
  sk: Vám, kolegom alebo účtovníčke.
steps.email.1:
  en: Write the addresses that messages should go to.
  cs: Napište adresy, na které mají zprávy chodit.
  sk: Napíšte adresy, na ktoré majú správy chodiť.
steps.email.2:
  en: Each new recipient gets an email in which they confirm. Until then they get nothing.
  cs: Každý nový příjemce dostane e-mail a odběr v něm potvrdí. Do té doby mu nic nepřijde.
  sk: Každý nový príjemca dostane e-mail a odber v ňom potvrdí. Dovtedy mu nič nepríde.
steps.email.3:
  en: They can unsubscribe from any message.
  cs: Odhlásit se může z každé zprávy.
  sk: Odhlásiť sa môže z každej správy.
setting.email.to:
  en: Recipients
  cs: Příjemci
  sk: Príjemcovia
setting.email.to.hint:
  en: One address a line.
  cs: Každou adresu na nový řádek.
  sk: Každú adresu na nový riadok.
setting.email.to.example:
  en: name@example.com
  cs: jmeno@example.com
  sk: meno@example.com
setting.email.reply_to: {en: Address for replies, cs: Adresa pro odpovědi, sk: Adresa na odpovede}
setting.email.reply_to.hint:
  en: Optional. When a recipient, such as a supplier, answers a message, the answer goes here.
  cs: Nepovinné. Když příjemce, třeba dodavatel, na zprávu odpoví, odpověď přijde sem.
  sk: Nepovinné. Keď príjemca, napríklad dodávateľ, na správu odpovie, odpoveď príde sem.
setting.email.threads:
  en: One thread for each order
  cs: Jedno vlákno pro každou objednávku
  sk: Jedno vlákno pre každú objednávku
setting.email.threads.hint:
  en: All emails about an order have its number as their subject, and the mailbox shows them together. Off by default.
  cs: Všechny e-maily o objednávce mají v předmětu její číslo a schránka je zobrazí pohromadě. Ve výchozím nastavení vypnuto.
  sk: Všetky e-maily o objednávke majú v predmete jej číslo a schránka ich zobrazí spolu. Predvolene vypnuté.

email.not_reply_address:
  en: "{0:.80q} is not one email address; write only the address, without a name or accents, like shop@example.com"
  cs: "„{0}“ není e-mailová adresa. Napište jednu samotnou adresu, bez jména a diakritiky"
  sk: "„{0}“ nie je e-mailová adresa. Napíšte jednu samotnú adresu, bez mena a diakritiky"
email.no_recipient:
  en: list at least one email address
  cs: napište alespoň jednu e-mailovou adresu
  sk: napíšte aspoň jednu e-mailovú adresu
email.too_many:
  en: "{0} addresses are more than the {1} that one destination takes; use a mailing list"
  cs: adres je {0} a jeden cíl jich může mít nejvýše {1}. Použijte hromadnou adresu
  sk: adries je {0} a jeden cieľ ich môže mať najviac {1}. Použite hromadnú adresu
email.not_one_address:
  en: "{0:.80q} is not one email address; write each on its own, like owner@example.com"
  cs: "„{0}“ není e-mailová adresa. Pište jen samotné adresy, bez jmen"
  sk: "„{0}“ nie je e-mailová adresa. Píšte iba samotné adresy, bez mien"
email.listed_twice:
  en: "{0:q} is listed twice; remove one"
  cs: adresa „{0}“ je uvedena dvakrát
  sk: adresa „{0}“ je uvedená dvakrát
