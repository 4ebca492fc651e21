# The frame, forms, times and the words that many pages share.
language: {en: English, cs: Čeština, sk: Slovenčina}
layout.date: {en: 2 Jan 2006, cs: 2. 1. 2006, sk: 2. 1. 2006}
layout.day: {en: 2 Jan, cs: 2. 1., sk: 2. 1.}
layout.separator: {en: ",", cs: ;, sk: ;}
time.today: {en: today, cs: dnes, sk: dnes}
time.yesterday: {en: yesterday, cs: včera, sk: včera}
time.tomorrow: {en: tomorrow, cs: zítra, sk: zajtra}
time.within: {en: "under {0}", cs: "do {0}", sk: "do {0}"}
time.over: {en: "over {0}", cs: "přes {0}", sk: "vyše {0}"}
weekday.0: {en: Su, cs: ne, sk: ne}
weekday.1: {en: Mo, cs: po, sk: po}
weekday.2: {en: Tu, cs: út, sk: ut}
weekday.3: {en: We, cs: st, sk: st}
weekday.4: {en: Th, cs: čt, sk: št}
weekday.5: {en: Fr, cs: pá, sk: pi}
weekday.6: {en: Sa, cs: so, sk: so}
true: {en: "yes", cs: ano, sk: áno}
false: {en: "no", cs: ne, sk: nie}
and: {en: and, cs: a, sk: a}
or: {en: or, cs: nebo, sk: alebo}
save: {en: Save, cs: Uložit, sk: Uložiť}
cancel: {en: Cancel, cs: Zrušit, sk: Zrušiť}
back: {en: Back, cs: Zpět, sk: Späť}
older: {en: Older, cs: Starší, sk: Staršie}
copy: {en: Copy, cs: Kopírovat, sk: Kopírovať}
copied: {en: Copied, cs: Zkopírováno, sk: Skopírované}
advanced: {en: Advanced, cs: Pro pokročilé, sk: Pre pokročilých}
remove: {en: Remove…, cs: Odstranit…, sk: Odstrániť…}
remove.yes: {en: "Yes, remove it", cs: "Ano, odstranit", sk: "Áno, odstrániť"}
switch.label: {en: "{0}: switched on", cs: "{0}: zapnuto", sk: "{0}: zapnuté"}
switch.pause: {en: Pause, cs: Pozastavit, sk: Pozastaviť}
switch.resume: {en: Switch on, cs: Zapnout, sk: Zapnúť}
untranslated: {en: "{0}", cs: "Podrobnosti (anglicky): {0}", sk: "Podrobnosti (po anglicky): {0}"}

nav.label: {en: Main menu, cs: Hlavní nabídka, sk: Hlavná ponuka}
nav.skip: {en: Skip to the content, cs: Přeskočit na obsah, sk: Preskočiť na obsah}
nav.overview: {en: Overview, cs: Přehled, sk: Prehľad}
nav.activity: {en: Activity, cs: Aktivita, sk: Aktivita}
nav.rules: {en: Rules, cs: Pravidla, sk: Pravidlá}
nav.destinations: {en: Destinations, cs: Cíle, sk: Ciele}
nav.sources: {en: Sources, cs: Zdroje, sk: Zdroje}
nav.settings: {en: Settings, cs: Nastavení, sk: Nastavenia}
nav.sign_out: {en: Sign out, cs: Odhlásit, sk: Odhlásiť}

form.mistakes: {en: "Not saved yet. Please mend this:", cs: "Zatím neuloženo. Opravte prosím toto:", sk: "Zatiaľ neuložené. Opravte, prosím, toto:"}
form.stale:
  en: "Not saved yet: someone else has changed this meanwhile. Your edits are still in the form. If you save again, you overwrite theirs."
  cs: "Zatím neuloženo: někdo jiný to mezitím změnil. Vaše úpravy zůstaly ve formuláři. Uložíte-li znovu, jeho změnu přepíšete."
  sk: "Zatiaľ neuložené: niekto iný to medzitým zmenil. Vaše úpravy zostali vo formulári. Ak uložíte znova, jeho zmenu prepíšete."
form.stale.open: {en: Open the saved version in a new tab, cs: Otevřít uloženou verzi v nové kartě, sk: Otvoriť uloženú verziu v novej karte}
form.name_taken:
  en: You use this name already. Choose another.
  cs: Tento název už používáte. Zvolte jiný.
  sk: Tento názov už používate. Zvoľte iný.
form.secret_kept: {en: Saved. Fill in only to change it., cs: Uloženo. Vyplňte jen při změně., sk: Uložené. Vyplňte iba pri zmene.}
form.secrets_remove: {en: Remove the saved ones, cs: Uložené odstranit, sk: Uložené odstrániť}
form.secret_remove: {en: Remove the saved one, cs: Uložený údaj odstranit, sk: Uložený údaj odstrániť}
form.access_remove:
  en: Remove the saved one. Without access, you must set up the webhooks by hand.
  cs: Uložený údaj odstranit. Bez přístupu musíte webhooky nastavit ručně.
  sk: Uložený údaj odstrániť. Bez prístupu musíte webhooky nastaviť ručne.
form.not_email:
  en: Write an email address, like name@example.com.
  cs: Napište e-mailovou adresu, například jmeno@example.com.
  sk: Napíšte e-mailovú adresu, napríklad meno@example.com.
form.not_date: {en: Write a date like 2026-03-10., cs: Napište datum ve tvaru 2026-03-10., sk: Napíšte dátum v tvare 2026-03-10.}
field.from: {en: From, cs: Od, sk: Od}
field.until: {en: To, cs: Do, sk: Do}

done.saved: {en: Saved., cs: Uloženo., sk: Uložené.}
done.removed: {en: Removed., cs: Odstraněno., sk: Odstránené.}
done.switched_on: {en: Switched on., cs: Zapnuto., sk: Zapnuté.}
done.switched_off: {en: Paused., cs: Pozastaveno., sk: Pozastavené.}
done.signed_out: {en: You are signed out., cs: Jste odhlášeni., sk: Ste odhlásení.}
done.set_up:
  en: All set. You will hear about the next event.
  cs: Hotovo. O příští události se dozvíte.
  sk: Hotovo. O ďalšej udalosti sa dozviete.
done.source_saved: {en: The source is saved., cs: Zdroj je uložený., sk: Zdroj je uložený.}
done.tested: {en: The test message was delivered., cs: Zkušební zpráva byla doručena., sk: Skúšobná správa bola doručená.}
done.confirm_first:
  en: Saved. A new recipient gets messages once they confirm by the link in their email.
  cs: Uloženo. Nový příjemce začne zprávy dostávat, až odběr potvrdí odkazem v e-mailu.
  sk: Uložené. Nový príjemca začne správy dostávať, keď odber potvrdí odkazom v e-maile.
done.asked_again:
  en: The request to confirm was sent again.
  cs: Žádost o potvrzení jsme poslali znovu.
  sk: Žiadosť o potvrdenie sme poslali znova.
done.rule_saved: {en: The rule is saved., cs: Pravidlo je uložené., sk: Pravidlo je uložené.}
done.restored: {en: The earlier version is restored., cs: Starší verze je obnovená., sk: Staršia verzia je obnovená.}
done.replayed:
  en: {one: "{0:n} message is being sent again.", other: "{0:n} messages are being sent again."}
  cs: {one: "Znovu odesíláme {0:n} zprávu.", few: "Znovu odesíláme {0:n} zprávy.", other: "Znovu odesíláme {0:n} zpráv."}
  sk: {one: "Znova odosielame {0:n} správu.", few: "Znova odosielame {0:n} správy.", other: "Znova odosielame {0:n} správ."}
done.colleague_added: {en: Your colleague has access., cs: Kolega má přístup., sk: Kolega má prístup.}
done.colleague_removed:
  en: Your colleague has no access any more, and was signed out.
  cs: Kolega už přístup nemá a byl odhlášen.
  sk: Kolega už prístup nemá a bol odhlásený.
done.token_revoked: {en: The token is revoked., cs: Token je zrušený., sk: Token je zrušený.}
done.imported: {en: The shop now matches the file., cs: Nastavení odpovídá souboru., sk: Nastavenia zodpovedajú súboru.}
trouble.test: {en: The test message was not delivered., cs: Zkušební zprávu se nepodařilo doručit., sk: Skúšobnú správu sa nepodarilo doručiť.}
trouble.too_many_tests:
  en: There were too many test messages, so none was sent now. Try again later.
  cs: Zkušebních zpráv bylo příliš, tuto jsme neposlali. Zkuste to později.
  sk: Skúšobných správ bolo priveľa, túto sme neposlali. Skúste to neskôr.
trouble.mail:
  en: The email with the link could not be sent.
  cs: E-mail s odkazem se nepodařilo odeslat.
  sk: E-mail s odkazom sa nepodarilo odoslať.
trouble.too_much_mail:
  en: No further email with a link was sent, so as to bother nobody. One address gets at most one a day, and three in all.
  cs: Další e-mail s odkazem jsme neposlali, abychom nikoho neobtěžovali. Na jednu adresu jde nejvýše jeden denně a celkem tři.
  sk: Ďalší e-mail s odkazom sme neposlali, aby sme nikoho neobťažovali. Na jednu adresu ide najviac jeden denne a spolu tri.

demo.label: {en: Demo, cs: Ukázka, sk: Ukážka}
demo.order: {en: Place an order, cs: Vytvořit objednávku, sk: Vytvoriť objednávku}
demo.repeat: {en: Send a repeat, cs: Poslat duplicitu, sk: Poslať duplicitu}
demo.break: {en: Break Slack, cs: Rozbít Slack, sk: Pokaziť Slack}
demo.mend: {en: Mend Slack, cs: Opravit Slack, sk: Opraviť Slack}
demo.inbox: {en: Inbox, cs: Doručené zprávy, sk: Doručené správy}
done.demo_order:
  en: The simulated shop took an order. It is first in the list.
  cs: Simulovaný obchod přijal objednávku. Je první v seznamu.
  sk: Simulovaný obchod prijal objednávku. Je prvá v zozname.
done.demo_repeat:
  en: The shop sent its last webhook again. Notify knew it and sent nothing; the event's timeline shows that.
  cs: Obchod poslal poslední oznámení ještě jednou. Služba Notify ho poznala a nic neposlala; uvidíte to v průběhu události.
  sk: Obchod poslal posledné oznámenie ešte raz. Služba Notify ho spoznala a nič neposlala; uvidíte to v priebehu udalosti.
done.demo_break:
  en: Slack's webhook was deleted, and an order came. Have a look at the overview.
  cs: Webhook Slacku je smazaný a přišla objednávka. Podívejte se na přehled.
  sk: Webhook Slacku je zmazaný a prišla objednávka. Pozrite sa na prehľad.
done.demo_mend:
  en: Slack works again. Send it a test message, and all that waits is sent.
  cs: Slack zase funguje. Pošlete do něj zkušební zprávu a vše, co čeká, se odešle.
  sk: Slack zase funguje. Pošlite doň skúšobnú správu a všetko, čo čaká, sa odošle.
