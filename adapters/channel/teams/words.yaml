type.teams: Microsoft Teams
type.teams.short: Teams
type.teams.about:
  en: Cards in a channel or a chat, through Workflows.
  cs: Karty do kanálu nebo chatu, přes Workflows.
  sk: Karty do kanála alebo chatu, cez Workflows.
steps.teams.1:
  en: In Teams, click ⋯ beside a channel that is not private, and choose Workflows.
  cs: V Teams klikněte na ⋯ u kanálu, který není soukromý, a zvolte Workflows (Pracovní postupy).
  sk: V Teams kliknite na ⋯ pri kanáli, ktorý nie je súkromný, a zvoľte Workflows (Pracovné postupy).
steps.teams.2:
  en: Search for "webhook" and choose the template that sends webhook alerts to a channel.
  cs: Vyhledejte „webhook“ a vyberte šablonu, která posílá upozornění z webhooku do kanálu.
  sk: Vyhľadajte „webhook“ a vyberte šablónu, ktorá posiela upozornenia z webhooku do kanála.
steps.teams.3:
  en: Confirm the team and the channel, and save. If it asks who can trigger the flow, choose Anyone.
  cs: Potvrďte tým a kanál a uložte. Pokud se ptá, kdo smí tok spustit, zvolte Anyone (Kdokoli).
  sk: Potvrďte tím a kanál a uložte. Ak sa pýta, kto smie postup spustiť, zvoľte Anyone (Ktokoľvek).
steps.teams.4:
  en: Copy the whole link, which is long, and paste it here. Then check that the test message shows in the channel.
  cs: Zkopírujte celý dlouhý odkaz a vložte ho sem. Pak zkontrolujte, že se zkušební zpráva v kanálu objevila.
  sk: Skopírujte celý dlhý odkaz a vložte ho sem. Potom skontrolujte, že sa skúšobná správa v kanáli objavila.

teams.connector:
  en: the URL belongs to an Office 365 connector, which Microsoft has retired; create a workflow instead
  cs: adresa patří ke konektoru Office 365, který Microsoft zrušil. Vytvořte místo něj pracovní postup ve Workflows
  sk: adresa patrí ku konektoru Office 365, ktorý Microsoft zrušil. Vytvorte namiesto neho pracovný postup vo Workflows
teams.not_workflow:
  en: the URL is not a whole workflow's webhook, which has /workflows/ and /paths/invoke in it; copy it again
  cs: adresa není celá. Má obsahovat /workflows/ a /paths/invoke; zkopírujte ji znovu
  sk: adresa nie je celá. Má obsahovať /workflows/ a /paths/invoke; skopírujte ju znova
teams.unsigned:
  en: the URL has no sig=; let Anyone trigger the workflow, and copy all of the URL again
  cs: v adrese chybí sig=. Povolte spuštění postupu komukoli (Anyone) a zkopírujte celou adresu znovu
  sk: v adrese chýba sig=. Povoľte spustenie postupu komukoľvek (Anyone) a skopírujte celú adresu znova

fault.teams_workflow_off:
  en: The workflow is switched off, suspended or deleted. Turn it on in Workflows and send a test message, or enter a new one's URL.
  cs: Pracovní postup je vypnutý, pozastavený nebo smazaný. Zapněte ho ve Workflows a pošlete zkušební zprávu, nebo zadejte adresu nového.
  sk: Pracovný postup je vypnutý, pozastavený alebo vymazaný. Zapnite ho vo Workflows a pošlite skúšobnú správu alebo zadajte adresu nového.
fault.teams_denied:
  en: The workflow refuses this URL. Let Anyone trigger it, and enter its URL again.
  cs: Pracovní postup tuto adresu odmítá. Povolte jeho spuštění komukoli (Anyone) a zadejte adresu znovu.
  sk: Pracovný postup túto adresu odmieta. Povoľte jeho spustenie komukoľvek (Anyone) a zadajte adresu znova.
