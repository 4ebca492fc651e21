# Numbers and amounts that an owner types.
amount.unreadable:
  en: "{0:.40q} is not a number; write it like 5000 or 1 210.50"
  cs: "„{0}“ není číslo. Napište například 5000 nebo 1 210,50"
  sk: "„{0}“ nie je číslo. Napíšte napríklad 5000 alebo 1 210,50"
amount.ambiguous:
  en: "{0:.40q} could be thousands or a fraction; write {1} for the first, or {2} for the second"
  cs: "u „{0}“ není jasné, zda jde o tisíce, nebo o desetinné číslo. Pro tisíce napište {1}, pro desetinné číslo {2}"
  sk: "pri „{0}“ nie je jasné, či ide o tisíce alebo o desatinné číslo. Pre tisíce napíšte {1}, pre desatinné číslo {2}"
