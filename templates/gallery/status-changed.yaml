position: 40
group: orders
name:
  cs: Změna stavu objednávky
  sk: Zmena stavu objednávky
  en: Order status changed
description:
  cs: Objednávka přešla do zvoleného stavu, případně do jakéhokoli.
  sk: Objednávka prešla do zvoleného stavu, prípadne do akéhokoľvek.
  en: An order moved to a status of your choice, or to any.
params:
  - name: status
    type: text
    variable: order.status
    default: ""
    label:
      cs: Nový stav (prázdné pro jakýkoli)
      sk: Nový stav (prázdne pre akýkoľvek)
      en: The new status (empty for any)
events: [order.status_changed]
when: params.status == "" || fold(order.status) == fold(params.status)
