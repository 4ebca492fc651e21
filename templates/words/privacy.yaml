buyer.no_address:
  en: that is not an email address; write it like name@example.com
  cs: to není e-mailová adresa; napište ji jako jmeno@example.com
  sk: to nie je e-mailová adresa; napíšte ju ako meno@example.com

settings.privacy: {en: Privacy, cs: Soukromí, sk: Súkromie}
privacy.title: {en: Download or erase a customer's data, cs: Stažení nebo výmaz údajů zákazníka, sk: Stiahnutie alebo výmaz údajov zákazníka}
privacy.text:
  en: For a customer who asks what you keep about them, or to be forgotten. You will first see what is stored, and nothing is erased until you confirm it.
  cs: Pro zákazníka, který se ptá, co o něm uchováváte, nebo žádá o výmaz. Nejdřív uvidíte, co je uloženo, a bez vašeho potvrzení se nic nesmaže.
  sk: Pre zákazníka, ktorý sa pýta, čo o ňom uchovávate, alebo žiada o výmaz. Najprv uvidíte, čo je uložené, a bez vášho potvrdenia sa nič nezmaže.
privacy.email: {en: The customer's email, cs: E-mail zákazníka, sk: E-mail zákazníka}
privacy.find: {en: Find, cs: Vyhledat, sk: Vyhľadať}
privacy.found: {en: "Stored about {0}", cs: "Uloženo k adrese {0}", sk: "Uložené k adrese {0}"}
privacy.nothing: {en: Nothing is stored under this address., cs: Pod touto adresou není nic uloženo., sk: Pod touto adresou nie je nič uložené.}
privacy.orders: {en: Orders, cs: Objednávky, sk: Objednávky}
privacy.more_orders: {en: "{1} and {0:n} more", cs: "{1} a další ({0:n})", sk: "{1} a ďalšie ({0:n})"}
privacy.webhooks: {en: Reports from the shop, cs: Hlášení z e-shopu, sk: Hlásenia z e-shopu}
privacy.details: {en: Details of orders and payments, cs: Detaily objednávek a plateb, sk: Detaily objednávok a platieb}
privacy.messages: {en: Texts of messages, cs: Texty zpráv, sk: Texty správ}
privacy.shared: {en: Digests and records shared with others, cs: Souhrny a záznamy společné s dalšími lidmi, sk: Súhrny a záznamy spoločné s ďalšími ľuďmi}
privacy.settings: {en: Old versions of rules and settings, cs: Staré verze pravidel a nastavení, sk: Staré verzie pravidiel a nastavení}
privacy.export: {en: Download as JSON, cs: Stáhnout jako JSON, sk: Stiahnuť ako JSON}
privacy.erase: {en: Erase this customer, cs: Vymazat tohoto zákazníka, sk: Vymazať tohto zákazníka}
privacy.erase.text:
  en: All the records above are erased for good. Messages and reminders about these orders that still wait are not sent.
  cs: Všechny záznamy výše se nenávratně smažou. Zprávy a připomínky k těmto objednávkám, které ještě čekají, se neodešlou.
  sk: Všetky záznamy vyššie sa nenávratne zmažú. Správy a pripomienky k týmto objednávkam, ktoré ešte čakajú, sa neodošlú.
privacy.erase.stays:
  en: Order numbers, amounts and statuses stay. So do the messages that have arrived in your chat or mailbox, and the data in your e-shop. A new order is announced as usual.
  cs: Čísla objednávek, částky a stavy zůstanou. Stejně tak zprávy, které už dorazily do chatu nebo schránky, a údaje ve vašem e-shopu. Nová objednávka se oznámí jako obvykle.
  sk: Čísla objednávok, sumy a stavy zostanú. Rovnako správy, ktoré už prišli do chatu alebo schránky, a údaje vo vašom e-shope. Nová objednávka sa oznámi ako obvykle.
privacy.erase.later:
  en: If one of these orders later changes in Shoptet, for example if it is cancelled, that may not be announced.
  cs: Pokud se některá z těchto objednávek v Shoptetu později změní, například se stornuje, nemusí se to oznámit.
  sk: Ak sa niektorá z týchto objednávok v Shoptete neskôr zmení, napríklad sa stornuje, nemusí sa to oznámiť.
privacy.erase.nothing:
  en: If an earlier order of theirs is still on its way from the e-shop, it will be announced without their data.
  cs: Pokud je z e-shopu ještě na cestě jeho dřívější objednávka, oznámí se bez jeho údajů.
  sk: Ak je z e-shopu ešte na ceste jeho skoršia objednávka, oznámi sa bez jeho údajov.
privacy.erase.yes: {en: Erase for good, cs: Nenávratně vymazat, sk: Nenávratne vymazať}
privacy.erased: {en: The customer's data was erased., cs: Údaje zákazníka byly vymazány., sk: Údaje zákazníka boli vymazané.}
privacy.named:
  en: "Your present settings name this address, and erasing does not change them. Take it out there, and then erase the customer:"
  cs: "Tuto adresu obsahuje vaše současné nastavení a výmaz ho nemění. Odstraňte ji tam a potom zákazníka vymažte:"
  sk: "Túto adresu obsahuje vaše súčasné nastavenie a výmaz ho nemení. Odstráňte ju tam a potom zákazníka vymažte:"
privacy.named.rule: {en: "Rule {0}", cs: "Pravidlo {0}", sk: "Pravidlo {0}"}
privacy.named.destination: {en: "Destination {0:destination}", cs: "Cíl {0:destination}", sk: "Cieľ {0:destination}"}

step.erased.buyer: {en: A customer's data was erased, cs: Vymazány údaje zákazníka, sk: Vymazané údaje zákazníka}
step.exported: {en: A customer's data was downloaded, cs: Staženy údaje zákazníka, sk: Stiahnuté údaje zákazníka}
