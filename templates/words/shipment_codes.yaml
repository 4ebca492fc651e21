# A shipment's statuses, as conditions and verdicts show them.
code.requested: {en: requested, cs: čeká na podání, sk: čaká na podanie}
code.request_failed: {en: request failed, cs: podání se nezdařilo, sk: podanie zlyhalo}
code.created: {en: created, cs: vytvořeno, sk: vytvorené}
code.in_transit: {en: in transit, cs: na cestě, sk: na ceste}
code.ready_for_pickup: {en: ready for pickup, cs: připraveno k vyzvednutí, sk: pripravené na vyzdvihnutie}
code.delivered: {en: delivered, cs: doručeno, sk: doručené}
code.carrier_issue: {en: carrier issue, cs: problém u dopravce, sk: problém u dopravcu}
code.back_transit: {en: on its way back, cs: vrací se, sk: vracia sa}
code.returned: {en: returned, cs: vráceno, sk: vrátené}
code.cancel_requested: {en: cancellation requested, cs: čeká na zrušení, sk: čaká na zrušenie}
code.closed: {en: closed, cs: uzavřeno, sk: uzavreté}
code.deleted: {en: deleted, cs: smazáno, sk: vymazané}
