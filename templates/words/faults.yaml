# Why something outside Notify did not work, and what fixes it: one entry for each domain.Fault.
fault.timeout:
  en: The destination did not answer in time. Check that it is running.
  cs: Cíl neodpověděl včas. Zkontrolujte, zda běží.
  sk: Cieľ neodpovedal včas. Skontrolujte, či beží.
fault.unreachable:
  en: The destination could not be reached. Check its address and that it is running.
  cs: S cílem se nepodařilo spojit. Zkontrolujte jeho adresu a zda běží.
  sk: S cieľom sa nepodarilo spojiť. Skontrolujte jeho adresu a či beží.
fault.certificate:
  en: The destination's TLS certificate is not valid. Have it renewed.
  cs: Certifikát TLS cíle není platný. Nechte ho obnovit.
  sk: Certifikát TLS cieľa nie je platný. Dajte ho obnoviť.
fault.address_refused:
  en: The destination is not at a public HTTPS address. Use one that is.
  cs: Cíl není na veřejné adrese HTTPS. Použijte veřejnou adresu.
  sk: Cieľ nie je na verejnej adrese HTTPS. Použite verejnú adresu.
fault.redirected:
  en: The destination answered with a redirect, which is not followed. Enter the final address.
  cs: Cíl odpověděl přesměrováním, které služba Notify nenásleduje. Zadejte konečnou adresu.
  sk: Cieľ odpovedal presmerovaním, ktoré služba Notify nenasleduje. Zadajte konečnú adresu.
fault.rate_limited:
  en: The destination asked for fewer messages. A digest would send fewer.
  cs: Cíl žádá méně zpráv. Pomůže posílat je v souhrnu.
  sk: Cieľ žiada menej správ. Pomôže posielať ich v súhrne.
fault.server_error:
  en: The destination had an error of its own. If it lasts, ask whoever runs it.
  cs: Na straně cíle došlo k chybě. Pokud potrvá, obraťte se na jeho správce.
  sk: Na strane cieľa nastala chyba. Ak potrvá, obráťte sa na jeho správcu.
fault.unauthorized:
  en: The destination denied access. Check its address and secret.
  cs: Cíl odepřel přístup. Zkontrolujte jeho adresu a tajný klíč.
  sk: Cieľ zamietol prístup. Skontrolujte jeho adresu a tajný kľúč.
fault.refused:
  en: The destination refused the request. Check its address.
  cs: Cíl požadavek odmítl. Zkontrolujte jeho adresu.
  sk: Cieľ požiadavku odmietol. Skontrolujte jeho adresu.
fault.message_rejected:
  en: The destination rejected what this message holds. For a chat or email, check the rule's message; for a program, ask whoever runs it.
  cs: Cíl odmítl obsah této zprávy. U chatu nebo e-mailu zkontrolujte zprávu v pravidle, u programu se zeptejte jeho správce.
  sk: Cieľ odmietol obsah tejto správy. Pri chate alebo e-maile skontrolujte správu v pravidle, pri programe sa opýtajte jeho správcu.
fault.unformattable:
  en: The message could not be formatted for this destination. Check the rule's message.
  cs: Zprávu se pro tento cíl nepodařilo naformátovat. Zkontrolujte zprávu v pravidle.
  sk: Správu sa pre tento cieľ nepodarilo naformátovať. Skontrolujte správu v pravidle.
fault.webhook_gone:
  en: The webhook was deleted or revoked. Create a new one and enter its URL.
  cs: Webhook byl smazán nebo zneplatněn. Vytvořte nový a zadejte jeho URL.
  sk: Webhook bol vymazaný alebo zneplatnený. Vytvorte nový a zadajte jeho URL.
fault.channel_archived:
  en: The channel was archived or deleted. Restore it, or enter a webhook for another.
  cs: Kanál byl archivován nebo smazán. Obnovte ho, nebo zadejte webhook jiného kanálu.
  sk: Kanál bol archivovaný alebo vymazaný. Obnovte ho alebo zadajte webhook iného kanála.
fault.posting_forbidden:
  en: Posting to this channel is forbidden. Ask the workspace's administrator to allow it.
  cs: Do tohoto kanálu je zakázáno psát. Požádejte správce pracovního prostoru o povolení.
  sk: Do tohto kanála je zakázané písať. Požiadajte správcu pracovného priestoru o povolenie.
fault.wrong_thread:
  en: The channel needs an open thread. For a forum, switch on one conversation for each order (threads); otherwise correct ?thread_id= in the webhook's URL.
  cs: Kanál vyžaduje otevřené vlákno. U fóra zapněte jednu konverzaci pro každou objednávku (threads), jinak opravte ?thread_id= v URL webhooku.
  sk: Kanál vyžaduje otvorené vlákno. Pri fóre zapnite jednu konverzáciu pre každú objednávku (threads), inak opravte ?thread_id= v URL webhooku.
fault.mail_not_configured:
  en: No mail server is set up. The operator has to set NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM.
  cs: Není nastaven poštovní server. Provozovatel musí nastavit NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
  sk: Nie je nastavený poštový server. Prevádzkovateľ musí nastaviť NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
fault.mail_not_configured.branded:
  en: No mail server is set up. The operator has to set one up.
  cs: Není nastaven poštovní server. Nastavit ho musí provozovatel.
  sk: Nie je nastavený poštový server. Nastaviť ho musí prevádzkovateľ.
fault.mail_setup:
  en: The mail server refused Notify's login, sender or encryption. The operator has to check NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM.
  cs: Poštovní server odmítl přihlášení, odesílatele nebo šifrování. Provozovatel musí zkontrolovat NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
  sk: Poštový server odmietol prihlásenie, odosielateľa alebo šifrovanie. Prevádzkovateľ musí skontrolovať NOTIFY_SMTP_URL a NOTIFY_MAIL_FROM.
fault.mail_setup.branded:
  en: The mail server refused the login, sender or encryption. The operator has to check its settings.
  cs: Poštovní server odmítl přihlášení, odesílatele nebo šifrování. Provozovatel musí zkontrolovat jeho nastavení.
  sk: Poštový server odmietol prihlásenie, odosielateľa alebo šifrovanie. Prevádzkovateľ musí skontrolovať jeho nastavenie.
fault.mail_deferred:
  en: The mail server asked to try again later. If that lasts for one address, its mailbox may be full.
  cs: Poštovní server požádal o pozdější pokus. Pokud to u jedné adresy trvá, může mít plnou schránku.
  sk: Poštový server požiadal o neskorší pokus. Ak to pri jednej adrese trvá, môže mať plnú schránku.
fault.recipient_refused:
  en: The mail server refused the recipient. Check the email address.
  cs: Poštovní server odmítl příjemce. Zkontrolujte e-mailovou adresu.
  sk: Poštový server odmietol príjemcu. Skontrolujte e-mailovú adresu.
fault.disabled:
  en: The destination is switched off. Switch it on and send again.
  cs: Cíl je vypnutý. Zapněte ho a odešlete zprávu znovu.
  sk: Cieľ je vypnutý. Zapnite ho a odošlite správu znova.
fault.removed: {en: The destination or the recipient was removed., cs: Cíl nebo příjemce byl odebrán., sk: Cieľ alebo príjemca bol odstránený.}
fault.unconfirmed:
  en: The recipient has not confirmed their address. Ask them to open the confirmation email.
  cs: Příjemce nepotvrdil svou adresu. Požádejte ho, aby otevřel potvrzovací e-mail.
  sk: Príjemca nepotvrdil svoju adresu. Požiadajte ho, aby otvoril potvrdzovací e-mail.
fault.unsubscribed: {en: The recipient has unsubscribed., cs: Příjemce se odhlásil z odběru., sk: Príjemca sa odhlásil z odberu.}
fault.erased: {en: The personal data that it needed was erased., cs: Potřebné osobní údaje byly vymazány., sk: Potrebné osobné údaje boli vymazané.}
fault.outdated:
  en: The message was no longer true when it could be sent.
  cs: Zpráva už neplatila, když ji bylo možné odeslat.
  sk: Správa už neplatila, keď ju bolo možné odoslať.
fault.internal:
  en: Notify itself failed at this, again and again. The operator's log has the cause.
  cs: Opakovaně selhala samotná služba Notify. Příčinu najde její provozovatel v protokolu.
  sk: Opakovane zlyhala samotná služba Notify. Príčinu nájde jej prevádzkovateľ v protokole.
fault.interrupted:
  en: Notify stopped during this attempt, so the message may have arrived. It is sent again under the same id.
  cs: Služba Notify se během tohoto pokusu zastavila, zpráva tedy mohla dorazit. Odešle se znovu se stejným ID.
  sk: Služba Notify sa počas tohto pokusu zastavila, správa teda mohla prísť. Odošle sa znova s rovnakým ID.
fault.needs_public_url:
  en: The shop cannot reach Notify. The operator has to set NOTIFY_PUBLIC_URL to a public address.
  cs: E-shop se nemůže spojit se službou Notify. Provozovatel musí nastavit NOTIFY_PUBLIC_URL na veřejnou adresu.
  sk: E-shop sa nemôže spojiť so službou Notify. Prevádzkovateľ musí nastaviť NOTIFY_PUBLIC_URL na verejnú adresu.
fault.needs_public_url.branded:
  en: The shop cannot reach Notify. The operator has to give it a public address.
  cs: E-shop se nemůže spojit se službou Notify. Provozovatel jí musí nastavit veřejnou adresu.
  sk: E-shop sa nemôže spojiť so službou Notify. Prevádzkovateľ jej musí nastaviť verejnú adresu.
fault.public_url_moved:
  en: The shop's webhooks point at another address than NOTIFY_PUBLIC_URL. If Notify has moved, the operator runs `notify source move`.
  cs: Webhooky e-shopu míří na jinou adresu než NOTIFY_PUBLIC_URL. Pokud se služba Notify přestěhovala, provozovatel spustí `notify source move`.
  sk: Webhooky e-shopu smerujú na inú adresu než NOTIFY_PUBLIC_URL. Ak sa služba Notify presťahovala, prevádzkovateľ spustí `notify source move`.
fault.public_url_moved.branded:
  en: The shop's webhooks point at another address than that of Notify. If it has moved, the operator has to move them too.
  cs: Webhooky e-shopu míří na jinou adresu, než má služba Notify. Pokud se přestěhovala, musí je provozovatel přesměrovat.
  sk: Webhooky e-shopu smerujú na inú adresu, než má služba Notify. Ak sa presťahovala, musí ich prevádzkovateľ presmerovať.
fault.foreign_webhooks:
  en: This token already serves another integration's webhooks, which a new signature key would break. Create a token for Notify alone.
  cs: Tento token už používají webhooky jiné integrace a nový podpisový klíč by je rozbil. Vytvořte token jen pro službu Notify.
  sk: Tento token už používajú webhooky inej integrácie a nový podpisový kľúč by ich znefunkčnil. Vytvorte token len pre službu Notify.
fault.token_refused:
  en: The shop refused the API token or key. Check it, or enter a new token or key.
  cs: E-shop odmítl token nebo klíč API. Zkontrolujte ho, nebo zadejte nový.
  sk: E-shop odmietol token alebo kľúč API. Skontrolujte ho alebo zadajte nový.
fault.missing_right:
  en: Notify lacks a right that it needs. Grant it in the shop's administration.
  cs: Službě Notify chybí potřebné oprávnění. Udělte ho v administraci e-shopu.
  sk: Službe Notify chýba potrebné oprávnenie. Udeľte ho v administrácii e-shopu.
fault.not_registered:
  en: A webhook that a rule needs is not registered with the shop.
  cs: Webhook, který některé pravidlo potřebuje, není v e-shopu zaregistrován.
  sk: Webhook, ktorý niektoré pravidlo potrebuje, nie je v e-shope zaregistrovaný.
fault.entity_not_found: {en: The shop does not have it any more., cs: Záznam už v e-shopu není., sk: Záznam už v e-shope nie je.}
fault.not_fetched:
  en: It was not read at the time, because no rule needed it.
  cs: Tehdy se nenačetly, protože je žádné pravidlo nepotřebovalo.
  sk: Vtedy sa nenačítali, pretože ich žiadne pravidlo nepotrebovalo.
fault.source_busy:
  en: The shop's API asked Notify to wait.
  cs: API e-shopu požádalo službu Notify o vyčkání.
  sk: API e-shopu požiadalo službu Notify o počkanie.
fault.source_down:
  en: The shop's API is not answering as it should. Notify keeps trying.
  cs: API e-shopu neodpovídá, jak má. Služba Notify to zkouší dál.
  sk: API e-shopu neodpovedá, ako má. Služba Notify to skúša ďalej.
fault.source_refused:
  en: The shop's API refused the request or gave an answer that cannot be read.
  cs: API e-shopu požadavek odmítlo, nebo vrátilo nečitelnou odpověď.
  sk: API e-shopu požiadavku odmietlo alebo vrátilo nečitateľnú odpoveď.
fault.access_refused:
  en: The shop refuses the add-on's access. Notify keeps trying. If the add-on was removed, install it again.
  cs: E-shop odmítá přístup doplňku. Služba Notify to zkouší dál. Pokud byl doplněk odebrán, nainstalujte ho znovu.
  sk: E-shop odmieta prístup doplnku. Služba Notify to skúša ďalej. Ak bol doplnok odstránený, nainštalujte ho znova.
fault.suspended:
  en: The add-on is suspended. Resume it in the shop's administration.
  cs: Doplněk je pozastavený. Obnovte ho v administraci e-shopu.
  sk: Doplnok je pozastavený. Obnovte ho v administrácii e-shopu.
fault.uninstalled:
  en: The add-on was uninstalled. Install it again to get messages.
  cs: Doplněk byl odinstalován. Chcete-li dostávat zprávy, nainstalujte ho znovu.
  sk: Doplnok bol odinštalovaný. Ak chcete dostávať správy, nainštalujte ho znova.
fault.too_large:
  en: A request was over 5 MiB, and was not read. If the shop sent it, look for that order in its administration.
  cs: Požadavek měl přes 5 MiB, a proto se nenačetl. Pokud ho poslal obchod, dohledejte objednávku v jeho administraci.
  sk: Požiadavka mala vyše 5 MiB, a preto sa nenačítala. Ak ju poslal obchod, vyhľadajte objednávku v jeho administrácii.
fault.not_stored:
  en: They could not be stored, through a fault on our side. Those that the shop sent again were announced.
  cs: Kvůli chybě na naší straně se je nepodařilo uložit. Ty, které obchod poslal znovu, byly oznámeny.
  sk: Pre chybu na našej strane sa ich nepodarilo uložiť. Tie, ktoré obchod poslal znova, boli oznámené.
fault.wrong_signature:
  en: Requests arrive with a missing, wrong or stale signature. Check that the secret here is the one in the shop.
  cs: Požadavky přicházejí s chybějícím, nesprávným nebo prošlým podpisem. Zkontrolujte, zda je tajný klíč zde stejný jako v e-shopu.
  sk: Požiadavky prichádzajú s chýbajúcim, nesprávnym alebo neplatným podpisom. Skontrolujte, či je tajný kľúč tu rovnaký ako v e-shope.
fault.wrong_origin:
  en: Signed requests arrive from another shop's domain. If the shop has moved, enter its new domain.
  cs: Podepsané požadavky přicházejí z domény jiného e-shopu. Pokud se e-shop přestěhoval, zadejte jeho novou doménu.
  sk: Podpísané požiadavky prichádzajú z domény iného e-shopu. Ak sa e-shop presťahoval, zadajte jeho novú doménu.
with_detail: "{0} ({1})"
