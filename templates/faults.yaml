timeout:
  cs: Cíl neodpověděl včas. Zkontrolujte, zda běží.
  sk: Cieľ neodpovedal včas. Skontrolujte, či beží.
unreachable:
  cs: S cílem se nepodařilo spojit. Zkontrolujte jeho adresu a zda běží.
  sk: S cieľom sa nepodarilo spojiť. Skontrolujte jeho adresu a či beží.
certificate:
  cs: Certifikát TLS cíle není platný. Nechte ho obnovit.
  sk: Certifikát TLS cieľa nie je platný. Dajte ho obnoviť.
address_refused:
  cs: Cíl není na veřejné adrese HTTPS. Použijte veřejnou adresu.
  sk: Cieľ nie je na verejnej adrese HTTPS. Použite verejnú adresu.
redirected:
  cs: Cíl odpověděl přesměrováním, které Notify nenásleduje. Zadejte konečnou adresu.
  sk: Cieľ odpovedal presmerovaním, ktoré Notify nenasleduje. Zadajte konečnú adresu.
rate_limited:
  cs: Cíl žádá méně zpráv. Pomůže posílat je v souhrnu.
  sk: Cieľ žiada menej správ. Pomôže posielať ich v súhrne.
server_error:
  cs: Na straně cíle došlo k chybě. Pokud potrvá, obraťte se na jeho správce.
  sk: Na strane cieľa nastala chyba. Ak potrvá, obráťte sa na jeho správcu.
unauthorized:
  cs: Cíl odepřel přístup. Zkontrolujte jeho adresu a tajný klíč.
  sk: Cieľ zamietol prístup. Skontrolujte jeho adresu a tajný kľúč.
refused:
  cs: Cíl požadavek odmítl. Zkontrolujte jeho adresu.
  sk: Cieľ požiadavku odmietol. Skontrolujte jeho adresu.
message_rejected:
  cs: Cíl tuto zprávu odmítl. Zkontrolujte zprávu v pravidle.
  sk: Cieľ túto správu odmietol. Skontrolujte správu v pravidle.
unformattable:
  cs: Zprávu se pro tento cíl nepodařilo naformátovat. Zkontrolujte zprávu v pravidle.
  sk: Správu sa pre tento cieľ nepodarilo naformátovať. Skontrolujte správu v pravidle.
webhook_gone:
  cs: Webhook byl smazán nebo zneplatněn. Vytvořte nový a zadejte jeho URL.
  sk: Webhook bol vymazaný alebo zneplatnený. Vytvorte nový a zadajte jeho URL.
channel_archived:
  cs: Kanál byl archivován nebo smazán. Obnovte ho, nebo zadejte webhook jiného kanálu.
  sk: Kanál bol archivovaný alebo vymazaný. Obnovte ho alebo zadajte webhook iného kanála.
posting_forbidden:
  cs: Do tohoto kanálu je zakázáno psát. Požádejte správce pracovního prostoru o povolení.
  sk: Do tohto kanála je zakázané písať. Požiadajte správcu pracovného priestoru o povolenie.
wrong_thread:
  cs: Kanál vyžaduje otevřené vlákno. Doplňte nebo opravte ?thread_id= v URL webhooku.
  sk: Kanál vyžaduje otvorené vlákno. Doplňte alebo opravte ?thread_id= v URL webhooku.
mail_not_configured:
  cs: Není nastaven poštovní server. Provozovatel musí nastavit NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
  sk: Nie je nastavený poštový server. Prevádzkovateľ musí nastaviť NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
mail_setup:
  cs: Poštovní server odmítl přihlášení, odesílatele nebo šifrování. Provozovatel musí zkontrolovat NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
  sk: Poštový server odmietol prihlásenie, odosielateľa alebo šifrovanie. Prevádzkovateľ musí skontrolovať NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
mail_deferred:
  cs: Poštovní server požádal o pozdější pokus.
  sk: Poštový server požiadal o neskorší pokus.
recipient_refused:
  cs: Poštovní server odmítl příjemce. Zkontrolujte e-mailovou adresu.
  sk: Poštový server odmietol príjemcu. Skontrolujte e-mailovú adresu.
disabled:
  cs: Cíl je vypnutý. Zapněte ho a odešlete zprávu znovu.
  sk: Cieľ je vypnutý. Zapnite ho a odošlite správu znova.
removed:
  cs: Cíl nebo příjemce byl odebrán.
  sk: Cieľ alebo príjemca bol odstránený.
unconfirmed:
  cs: Příjemce nepotvrdil svou adresu. Požádejte ho, aby otevřel potvrzovací e-mail.
  sk: Príjemca nepotvrdil svoju adresu. Požiadajte ho, aby otvoril potvrdzovací e-mail.
unsubscribed:
  cs: Příjemce se odhlásil z odběru.
  sk: Príjemca sa odhlásil z odberu.
erased:
  cs: Potřebné osobní údaje byly vymazány.
  sk: Potrebné osobné údaje boli vymazané.
outdated:
  cs: Zpráva už neplatila, když ji bylo možné odeslat.
  sk: Správa už neplatila, keď ju bolo možné odoslať.
internal:
  cs: Opakovaně selhala samotná služba Notify. Příčinu najde její provozovatel v protokolu.
  sk: Opakovane zlyhala samotná služba Notify. Príčinu nájde jej prevádzkovateľ v protokole.
interrupted:
  cs: Služba Notify se během tohoto pokusu zastavila, zpráva tedy mohla dorazit. Odešle se znovu se stejným ID.
  sk: Služba Notify sa počas tohto pokusu zastavila, správa teda mohla prísť. Odošle sa znova s rovnakým ID.
needs_public_url:
  cs: E-shop se nemůže spojit s Notify. Provozovatel musí nastavit NOTIFY_PUBLIC_URL na veřejnou adresu.
  sk: E-shop sa nemôže spojiť s Notify. Prevádzkovateľ musí nastaviť NOTIFY_PUBLIC_URL na verejnú adresu.
public_url_moved:
  cs: Webhooky e-shopu míří na jinou adresu než NOTIFY_PUBLIC_URL. Pokud se služba Notify přestěhovala, provozovatel spustí `notify source move`.
  sk: Webhooky e-shopu smerujú na inú adresu než NOTIFY_PUBLIC_URL. Ak sa služba Notify presťahovala, prevádzkovateľ spustí `notify source move`.
foreign_webhooks:
  cs: Tento token už používají webhooky jiné integrace a nový podpisový klíč by je rozbil. Vytvořte token jen pro Notify.
  sk: Tento token už používajú webhooky inej integrácie a nový podpisový kľúč by ich znefunkčnil. Vytvorte token len pre Notify.
token_refused:
  cs: E-shop odmítl token API. Vytvořte nový token a zadejte ho.
  sk: E-shop odmietol token API. Vytvorte nový token a zadajte ho.
missing_right:
  cs: Službě Notify chybí potřebné oprávnění. Udělte ho v administraci e-shopu.
  sk: Službe Notify chýba potrebné oprávnenie. Udeľte ho v administrácii e-shopu.
not_registered:
  cs: Webhook, který některé pravidlo potřebuje, není v e-shopu zaregistrován.
  sk: Webhook, ktorý niektoré pravidlo potrebuje, nie je v e-shope zaregistrovaný.
entity_not_found:
  cs: Záznam už v e-shopu není.
  sk: Záznam už v e-shope nie je.
not_fetched:
  cs: Tehdy se nenačetly, protože je žádné pravidlo nepotřebovalo.
  sk: Vtedy sa nenačítali, pretože ich žiadne pravidlo nepotrebovalo.
source_busy:
  cs: API e-shopu požádalo Notify o vyčkání.
  sk: API e-shopu požiadalo Notify o počkanie.
source_down:
  cs: API e-shopu neodpovídá, jak má. Notify to zkouší dál.
  sk: API e-shopu neodpovedá, ako má. Notify to skúša ďalej.
source_refused:
  cs: API e-shopu požadavek odmítlo, nebo vrátilo nečitelnou odpověď.
  sk: API e-shopu požiadavku odmietlo alebo vrátilo nečitateľnú odpoveď.
access_refused:
  cs: E-shop odmítá přístup doplňku. Notify to zkouší dál. Pokud byl doplněk odebrán, nainstalujte ho znovu.
  sk: E-shop odmieta prístup doplnku. Notify to skúša ďalej. Ak bol doplnok odstránený, nainštalujte ho znova.
suspended:
  cs: Doplněk je pozastavený. Obnovte ho v administraci e-shopu.
  sk: Doplnok je pozastavený. Obnovte ho v administrácii e-shopu.
uninstalled:
  cs: Doplněk byl odinstalován. Chcete-li dostávat zprávy, nainstalujte ho znovu.
  sk: Doplnok bol odinštalovaný. Ak chcete dostávať správy, nainštalujte ho znova.
wrong_signature:
  cs: Požadavky přicházejí s chybějícím, nesprávným nebo prošlým podpisem. Zkontrolujte, zda je tajný klíč zde stejný jako v e-shopu.
  sk: Požiadavky prichádzajú s chýbajúcim, nesprávnym alebo neplatným podpisom. Skontrolujte, či je tajný kľúč tu rovnaký ako v e-shope.
wrong_origin:
  cs: Podepsané požadavky přicházejí z domény jiného e-shopu. Pokud se e-shop přestěhoval, zadejte jeho novou doménu.
  sk: Podpísané požiadavky prichádzajú z domény iného e-shopu. Ak sa e-shop presťahoval, zadajte jeho novú doménu.
