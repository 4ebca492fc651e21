type.slack: Slack
type.slack.about:
  en: Messages in a channel of your choice.
  cs: Zprávy do vybraného kanálu.
  sk: Správy do vybraného kanála.
steps.slack.1:
  en: At api.slack.com/apps choose Create New App → From scratch. Call it Notify, say.
  cs: Na api.slack.com/apps zvolte Create New App → From scratch. Pojmenujte ji třeba „Notify“.
  sk: Na api.slack.com/apps zvoľte Create New App → From scratch. Pomenujte ju napríklad „Notify“.
steps.slack.2:
  en: Open Incoming Webhooks and switch them on.
  cs: Otevřete Incoming Webhooks a zapněte je.
  sk: Otvorte Incoming Webhooks a zapnite ich.
steps.slack.3:
  en: Click Add New Webhook and choose the channel.
  cs: Klikněte na Add New Webhook a vyberte kanál.
  sk: Kliknite na Add New Webhook a vyberte kanál.
steps.slack.4:
  en: Copy the URL, which begins with https://hooks.slack.com/services/, and paste it here.
  cs: Zkopírujte adresu, která začíná https://hooks.slack.com/services/, a vložte ji sem.
  sk: Skopírujte adresu, ktorá sa začína https://hooks.slack.com/services/, a vložte ju sem.
mention.slack.false:
  en: A person in Slack
  cs: Člověk ve Slacku
  sk: Človek v Slacku
mention.slack.true:
  en: A group in Slack
  cs: Skupina ve Slacku
  sk: Skupina v Slacku

slack.workflow:
  en: the URL belongs to a Slack workflow, which takes no formatted messages; create an incoming webhook instead
  cs: adresa patří ke Slack Workflow. Vytvořte místo něj Incoming Webhook
  sk: adresa patrí k Slack Workflow. Vytvorte namiesto neho Incoming Webhook
slack.not_webhook:
  en: the URL is not a whole incoming webhook, which looks like https://hooks.slack.com/services/T…/B…/…; copy it again
  cs: adresa není celá. Má vypadat jako https://hooks.slack.com/services/T…/B…/…; zkopírujte ji znovu
  sk: adresa nie je celá. Má vyzerať ako https://hooks.slack.com/services/T…/B…/…; skopírujte ju znova
slack.mention_id:
  en: letters and digits, like U012AB3CD
  cs: písmena a číslice, jako U012AB3CD
  sk: písmená a číslice, ako U012AB3CD
