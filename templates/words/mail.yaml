# Notify's own emails, and the operator's mail server as owners see it.
fault.mail_unreachable:
  en: Notify's mail server is not answering. That is for the operator to mend; the address is not at fault.
  cs: Poštovní server služby Notify neodpovídá. Opravit to musí provozovatel, chyba není v adrese.
  sk: Poštový server služby Notify neodpovedá. Opraviť to musí prevádzkovateľ, chyba nie je v adrese.
fault.mail_certificate:
  en: The certificate of Notify's mail server is not trusted. That is for the operator to mend; the address is not at fault.
  cs: Certifikát poštovního serveru služby Notify není důvěryhodný. Opravit to musí provozovatel, chyba není v adrese.
  sk: Certifikát poštového servera služby Notify nie je dôveryhodný. Opraviť to musí prevádzkovateľ, chyba nie je v adrese.
fault.mail_quota:
  en: The limit on emails to this address, or from this shop, was reached. Try again tomorrow.
  cs: Limit e-mailů na tuto adresu nebo z tohoto obchodu byl vyčerpán. Zkuste to zítra.
  sk: Limit e-mailov na túto adresu alebo z tohto obchodu bol vyčerpaný. Skúste to zajtra.

letter.invited: {en: Not signed in yet, cs: Zatím bez přihlášení, sk: Zatiaľ bez prihlásenia}
letter.waiting: {en: Email is waiting, cs: E-mail čeká, sk: E-mail čaká}
letter.failed: {en: Email not sent, cs: E-mail neodešel, sk: E-mail neodišiel}
letter.sent.text:
  en: "The email with the link was sent: {0}."
  cs: "E-mail s odkazem odešel: {0}."
  sk: "E-mail s odkazom odišiel: {0}."
letter.invite_again: {en: Invite again, cs: Pozvat znovu, sk: Pozvať znova}
done.invited_again: {en: The invitation was sent again., cs: Pozvánku jsme poslali znovu., sk: Pozvánku sme poslali znova.}
invitation.not_open:
  en: the shop has no such colleague who is yet to sign in
  cs: obchod nemá takového kolegu, který by se ještě nepřihlásil
  sk: obchod nemá takého kolegu, ktorý by sa ešte neprihlásil
