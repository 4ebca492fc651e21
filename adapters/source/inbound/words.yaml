setting.domain:
  en: The shop's domain
  cs: Doména obchodu
  sk: Doména obchodu
setting.domain.hint:
  en: Such as shop.example.com. If you leave it empty, it is taken from the first webhook.
  cs: Například obchod.example.com. Necháte-li pole prázdné, převezmeme ji z prvního oznámení.
  sk: Napríklad obchod.example.com. Ak necháte pole prázdne, prevezmeme ju z prvého oznámenia.
key.domain:
  en: Domain
  cs: Doména
  sk: Doména

inbound.no_secret:
  en: "a secret is required: enter {0}"
  cs: vyplňte tajný klíč{0:.0}
  sk: vyplňte tajný kľúč{0:.0}
inbound.unknown_topic:
  en: "{0:.60q} is not a topic of this source; they are written like {1}"
  cs: tento zdroj nemá téma „{0}“. Témata se píší jako {1}
  sk: tento zdroj nemá tému „{0}“. Témy sa píšu ako {1}
inbound.host_only:
  en: "write only the host name, in lower case: {0}"
  cs: "napište jen doménu, malými písmeny: {0}"
  sk: "napíšte iba doménu, malými písmenami: {0}"
inbound.not_decimal:
  en: an amount is not a decimal number
  cs: některá částka není zapsána jako platné číslo
  sk: niektorá suma nie je zapísaná ako platné číslo
inbound.not_minor_units:
  en: an amount is not a whole number of minor units
  cs: některá částka není zapsána jako platné číslo
  sk: niektorá suma nie je zapísaná ako platné číslo
inbound.not_json:
  en: the body is not a JSON object
  cs: obsah není ve formátu JSON, jaký tento zdroj posílá
  sk: obsah nie je vo formáte JSON, aký tento zdroj posiela
inbound.member_type:
  en: the member {0:q} has an unexpected type
  cs: položka „{0}“ má nečekaný typ
  sk: položka „{0}“ má nečakaný typ
inbound.no_topic:
  en: the request has no {0} header that names a topic
  cs: požadavek nemá hlavičku {0} s tématem
  sk: požiadavka nemá hlavičku {0} s témou
inbound.not_an_order:
  en: the body is not an order, as its topic says it is
  cs: obsah neodpovídá tématu oznámení
  sk: obsah nezodpovedá téme oznámenia
