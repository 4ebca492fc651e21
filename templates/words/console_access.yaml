# Getting in, recipients' links and error pages. The format is described in words.go.
sign_in.title: {en: Sign in, cs: Přihlášení, sk: Prihlásenie}
sign_in.lead:
  en: We email you a link. You need no password.
  cs: Pošleme vám odkaz e-mailem. Heslo nepotřebujete.
  sk: Pošleme vám odkaz e-mailom. Heslo nepotrebujete.
sign_in.no_mail:
  en: This server sends no email. Ask its operator for a sign-in link, which “notify login” prints.
  cs: Tento server neposílá e-maily. O odkaz pro přihlášení požádejte provozovatele; vytvoří ho příkazem „notify login“.
  sk: Tento server neposiela e-maily. O odkaz na prihlásenie požiadajte prevádzkovateľa; vytvorí ho príkazom „notify login“.
sign_in.no_mail.branded:
  en: This server sends no email. Ask its operator for a sign-in link.
  cs: Tento server neposílá e-maily. O odkaz pro přihlášení požádejte provozovatele.
  sk: Tento server neposiela e-maily. O odkaz na prihlásenie požiadajte prevádzkovateľa.
sign_in.submit: {en: Send the link, cs: Poslat odkaz, sk: Poslať odkaz}
sign_in.addon:
  en: On Shoptet? You can also open Notify from the add-on's settings in your administration.
  cs: Máte Shoptet? Službu Notify otevřete i z administrace, v nastavení doplňku.
  sk: Máte Shoptet? Službu Notify otvoríte aj z administrácie, v nastavení doplnku.
sign_in.new: {en: "New here?", cs: "Jste tu poprvé?", sk: "Ste tu prvýkrát?"}
sign_in.sent: {en: Check your email, cs: Podívejte se do e-mailu, sk: Pozrite sa do e-mailu}
sign_in.sent.text:
  en: If this address has access to Notify, a link is on its way. It works for an hour, and we send at most five an hour. If you do not see it, look among your spam.
  cs: Pokud má tato adresa do služby Notify přístup, odkaz je na cestě. Platí hodinu a za hodinu jich pošleme nejvýše pět. Nevidíte-li ho, zkuste nevyžádanou poštu.
  sk: Ak má táto adresa do služby Notify prístup, odkaz je na ceste. Platí hodinu a za hodinu ich pošleme najviac päť. Ak ho nevidíte, skúste nevyžiadanú poštu.
sign_up.title: {en: Sign up, cs: Založit účet, sk: Založiť účet}
sign_up.lead:
  en: Your shop's orders, payments and stock in your chat or email.
  cs: Objednávky, platby a zásoby z vašeho e-shopu v chatu nebo v e-mailu.
  sk: Objednávky, platby a zásoby z vášho e-shopu v chate alebo v e-maile.
sign_up.submit: {en: Continue, cs: Pokračovat, sk: Pokračovať}
sign_up.have: {en: I have an account, cs: Už účet mám, sk: Už účet mám}
sign_up.sent.text:
  en: We have sent you a link that finishes signing up. It works for a day.
  cs: Poslali jsme vám odkaz, kterým registraci dokončíte. Platí jeden den.
  sk: Poslali sme vám odkaz, ktorým registráciu dokončíte. Platí jeden deň.
join.title: {en: Your shop, cs: Váš obchod, sk: Váš obchod}
join.lead: {en: "You will sign in as {0}.", cs: "Přihlašovat se budete adresou {0}.", sk: "Prihlasovať sa budete adresou {0}."}
join.submit: {en: Create the shop, cs: Založit obchod, sk: Založiť obchod}
enter.title: {en: Sign in, cs: Přihlášení, sk: Prihlásenie}
enter.lead: {en: "The link is valid, and works once.", cs: Odkaz je platný a lze ho použít jednou., sk: Odkaz je platný a dá sa použiť raz.}
enter.submit: {en: Sign in, cs: Přihlásit se, sk: Prihlásiť sa}
shops.title: {en: Choose a shop, cs: Vyberte obchod, sk: Vyberte obchod}
shops.another: {en: Sign in to another shop, cs: Přihlásit se k dalšímu obchodu, sk: Prihlásiť sa k ďalšiemu obchodu}
shops.switch: {en: Switch shop, cs: Přepnout obchod, sk: Prepnúť obchod}
shops.all: {en: All shops, cs: Všechny obchody, sk: Všetky obchody}
enter.several:
  en: You can switch to the others later, from the shop's name in the menu.
  cs: Na ostatní se pak přepnete v nabídce u názvu obchodu.
  sk: Na ostatné sa potom prepnete v ponuke pri názve obchodu.
sign_in.next:
  en: Sign in to open that page. It opens by itself afterwards.
  cs: Tato stránka vyžaduje přihlášení. Potom se otevře sama.
  sk: Táto stránka vyžaduje prihlásenie. Potom sa otvorí sama.
field.email: {en: Email, cs: E-mail, sk: E-mail}
field.email.example: {en: name@example.com, cs: jmeno@example.com, sk: meno@example.com}

recipient.ask_given: {en: "Do you want notifications?", cs: "Chcete dostávat oznámení?", sk: "Chcete dostávať oznámenia?"}
recipient.ask_given.text:
  en: The shop {0} wants to email you its notifications. You can unsubscribe from any of them.
  cs: Obchod {0} vám chce posílat oznámení e-mailem. Odhlásit se můžete z každé zprávy.
  sk: Obchod {0} vám chce posielať oznámenia e-mailom. Odhlásiť sa môžete z každej správy.
recipient.given: {en: You have confirmed, cs: Odběr je potvrzený, sk: Odber je potvrdený}
recipient.given.text:
  en: You will get the notifications of {0} by email.
  cs: Oznámení obchodu {0} vám budou chodit e-mailem.
  sk: Oznámenia obchodu {0} vám budú chodiť e-mailom.
recipient.ask_withdrawn: {en: "Unsubscribe?", cs: "Odhlásit odběr?", sk: "Odhlásiť odber?"}
recipient.ask_withdrawn.text:
  en: The shop {0} will stop sending you notifications.
  cs: Obchod {0} vám přestane posílat oznámení.
  sk: Obchod {0} vám prestane posielať oznámenia.
recipient.withdrawn: {en: You are unsubscribed, cs: Odběr je odhlášený, sk: Odber je odhlásený}
recipient.withdrawn.text:
  en: You will get no more notifications from {0}. Only you can undo that.
  cs: Od obchodu {0} vám už žádná oznámení nepřijdou. Obnovit odběr můžete jen vy.
  sk: Od obchodu {0} vám už žiadne oznámenia neprídu. Obnoviť odber môžete iba vy.
recipient.confirm: {en: I want the notifications, cs: Chci oznámení dostávat, sk: Chcem oznámenia dostávať}
recipient.unsubscribe: {en: Unsubscribe, cs: Odhlásit odběr, sk: Odhlásiť odber}

shoptet.open: {en: Open Notify, cs: Otevřít službu Notify, sk: Otvoriť službu Notify}
shoptet.add_slack: {en: Connect Slack, cs: Připojit Slack, sk: Pripojiť Slack}
shoptet.find: {en: Find an order, cs: Najít objednávku, sk: Nájsť objednávku}
shoptet.rules: {en: What you hear about, cs: O čem se dozvíte, sk: O čom sa dozviete}
shoptet.refused: {en: We could not verify you, cs: Nepodařilo se vás ověřit, sk: Nepodarilo sa vás overiť}
shoptet.refused.text:
  en: Load the whole page of the add-on's settings in Shoptet's administration again.
  cs: Načtěte znovu celou stránku s nastavením doplňku v administraci Shoptetu.
  sk: Načítajte znova celú stránku s nastavením doplnku v administrácii Shoptetu.
shoptet.busy.text:
  en: Shoptet is not answering just now. Load the page again in a moment.
  cs: Shoptet právě neodpovídá. Zkuste stránku za chvíli načíst znovu.
  sk: Shoptet práve neodpovedá. Skúste stránku o chvíľu načítať znova.

error.back: {en: Back to the overview, cs: Zpět na přehled, sk: Späť na prehľad}
error.sign_in: {en: Go to sign-in, cs: Přejít na přihlášení, sk: Prejsť na prihlásenie}
error.not_found: {en: There is nothing here, cs: Tady nic není, sk: Tu nič nie je}
error.not_found.text:
  en: The page does not exist, or what you are looking for was removed.
  cs: Stránka neexistuje, nebo bylo to, co hledáte, odstraněno.
  sk: Stránka neexistuje alebo bolo to, čo hľadáte, odstránené.
error.link: {en: This link no longer works, cs: Odkaz už neplatí, sk: Odkaz už neplatí}
error.link.text:
  en: It was used already, or it has expired. Ask for a new one, or load the add-on's page in Shoptet again.
  cs: Byl už použit, nebo vypršel. Nechte si poslat nový, případně znovu načtěte stránku doplňku v Shoptetu.
  sk: Už bol použitý alebo vypršal. Nechajte si poslať nový, prípadne znova načítajte stránku doplnku v Shoptete.
error.operator: {en: This page is the operator's, cs: Tato stránka patří provozovateli, sk: Táto stránka patrí prevádzkovateľovi}
error.operator.text:
  en: If that is you, run “notify login --operator” on the server and open the link. Each link works once.
  cs: Pokud jste to vy, spusťte na serveru „notify login --operator“ a otevřete odkaz. Každý odkaz funguje jednou.
  sk: Ak ste to vy, spustite na serveri „notify login --operator“ a otvorte odkaz. Každý odkaz funguje raz.
error.operator.text.branded:
  en: If that is you, get an operator's link on the server and open it. Each link works once.
  cs: Pokud jste to vy, vytvořte si na serveru odkaz pro provozovatele a otevřete ho. Každý odkaz funguje jednou.
  sk: Ak ste to vy, vytvorte si na serveri odkaz pre prevádzkovateľa a otvorte ho. Každý odkaz funguje raz.
error.signed_out: {en: You are not signed in, cs: Nejste přihlášeni, sk: Nie ste prihlásení}
error.signed_out.text:
  en: Nothing was changed. Sign in in a new tab, then go back a step and send the form again.
  cs: Nic se nezměnilo. Přihlaste se v nové kartě, pak se vraťte o krok zpět a formulář odešlete znovu.
  sk: Nič sa nezmenilo. Prihláste sa v novej karte, potom sa vráťte o krok späť a formulár odošlite znova.
error.cross_site: {en: The request came from another site, cs: Požadavek přišel z jiného webu, sk: Požiadavka prišla z iného webu}
error.cross_site.text:
  en: So it was refused. Nothing was changed.
  cs: Proto jsme ho odmítli. Nic se nezměnilo.
  sk: Preto sme ju odmietli. Nič sa nezmenilo.
error.too_large: {en: That is too much, cs: Je toho příliš, sk: Je toho priveľa}
error.too_large.text:
  en: A form can have at most 256 kB, and a shop file 1 MB.
  cs: Formulář může mít nejvýše 256 kB a soubor obchodu 1 MB.
  sk: Formulár môže mať najviac 256 kB a súbor obchodu 1 MB.
error.unreadable: {en: The request cannot be read, cs: Požadavku nerozumíme, sk: Požiadavke nerozumieme}
error.unreadable.text:
  en: Go back a step and try again.
  cs: Vraťte se o krok zpět a zkuste to znovu.
  sk: Vráťte sa o krok späť a skúste to znova.
error.refused: {en: That cannot be done now, cs: To teď nejde, sk: To teraz nejde}
error.internal: {en: Something went wrong, cs: Něco se pokazilo, sk: Niečo sa pokazilo}
error.internal.text:
  en: The fault is ours. Please try again in a moment.
  cs: Chyba je na naší straně. Zkuste to prosím za chvíli.
  sk: Chyba je na našej strane. Skúste to, prosím, o chvíľu.
trouble.mail_waits:
  en: The email with the link has not gone yet. It is queued, and will go by itself.
  cs: E-mail s odkazem zatím neodešel. Čeká ve frontě a odejde sám.
  sk: E-mail s odkazom zatiaľ neodišiel. Čaká vo fronte a odíde sám.
