type.discord: Discord
type.discord.about:
  en: Messages in a channel or a thread.
  cs: Zprávy do kanálu nebo vlákna.
  sk: Správy do kanála alebo vlákna.
steps.discord.1:
  en: In Discord open the channel's settings → Integrations → Webhooks.
  cs: V Discordu otevřete nastavení kanálu → Integrace → Webhooky.
  sk: V Discorde otvorte nastavenia kanála → Integrations → Webhooks.
steps.discord.2:
  en: Create a webhook. Its name and picture appear on the messages.
  cs: Vytvořte nový webhook. Jeho jméno a obrázek budou u zpráv.
  sk: Vytvorte nový webhook. Jeho meno a obrázok budú pri správach.
steps.discord.3:
  en: Choose Copy Webhook URL, and paste it here.
  cs: Zkopírujte URL webhooku a vložte ji sem.
  sk: Skopírujte URL webhooku a vložte ju sem.
mention.discord.false:
  en: A person in Discord
  cs: Člověk na Discordu
  sk: Človek na Discorde
mention.discord.true:
  en: A role in Discord
  cs: Role na Discordu
  sk: Rola na Discorde

discord.not_webhook:
  en: the URL is not a whole webhook, which looks like https://discord.com/api/webhooks/123…/…; use Copy Webhook URL in the channel's integrations
  cs: adresa není celá. Má vypadat jako https://discord.com/api/webhooks/123…/…; zkopírujte ji znovu
  sk: adresa nie je celá. Má vyzerať ako https://discord.com/api/webhooks/123…/…; skopírujte ju znova
discord.thread:
  en: the URL has a thread_id that is not a number; use Copy Thread ID on the thread
  cs: thread_id v adrese musí být číslo vlákna
  sk: thread_id v adrese musí byť číslo vlákna
discord.mention_id:
  en: digits, like 80351110224678912
  cs: číslice, jako 80351110224678912
  sk: číslice, ako 80351110224678912
