# Settings: tokens, changes, and what is asked before a change that loses something.
trouble.token_made:
  en: This form has made its token already, and no second one was made. If you did not copy it, revoke it and create another.
  cs: Tento formulář už token vytvořil a druhý nevznikl. Pokud jste si ho nezkopírovali, zrušte ho a vytvořte nový.
  sk: Tento formulár už token vytvoril a druhý nevznikol. Ak ste si ho neskopírovali, zrušte ho a vytvorte nový.
token.made: {en: this token was made already, cs: tento token už byl vytvořen, sk: tento token už bol vytvorený}
shop.no_language: {en: choose a language, cs: vyberte jazyk, sk: vyberte jazyk}
shop.no_zone:
  en: a time zone is required, such as Europe/Prague
  cs: vyplňte časové pásmo, například Europe/Prague
  sk: vyplňte časové pásmo, napríklad Europe/Bratislava
changes.versions: {en: Versions, cs: Verze, sk: Verzie}
changes.secret: {en: "secret, never shown", cs: "tajný údaj, nezobrazuje se", sk: "tajný údaj, nezobrazuje sa"}
changes.mention_user: {en: "{0}, user {1}", cs: "{0}, uživatel {1}", sk: "{0}, používateľ {1}"}
changes.mention_role: {en: "{0}, role or group {1}", cs: "{0}, role nebo skupina {1}", sk: "{0}, rola alebo skupina {1}"}
changes.unset: {en: not set, cs: nenastaveno, sk: nenastavené}
changes.elsewhere:
  en: Who sent a message again is shown with that message, in Activity.
  cs: Kdo poslal zprávu znovu, uvidíte u dané zprávy v Aktivitě.
  sk: Kto poslal správu znova, uvidíte pri danej správe v Aktivite.
colleagues.remove.sure: {en: "Remove {0}?", cs: "Odebrat {0}?", sk: "Odobrať {0}?"}
retention.sure: {en: "Keep personal data for less time?", cs: "Zkrátit dobu uchovávání osobních údajů?", sk: "Skrátiť dobu uchovávania osobných údajov?"}
retention.yes: {en: "Yes, shorten it", cs: "Ano, zkrátit", sk: "Áno, skrátiť"}
confirm.own_access:
  en: You yourself will lose access to this shop.
  cs: Přístup k tomuto obchodu ztratíte i vy.
  sk: Prístup k tomuto obchodu stratíte aj vy.
