# The shop systems' fixed codes, as the filter in_words translates them. They are English already.

# Statuses of orders, payments and refunds
code.pending: {en: pending, cs: čeká na vyřízení, sk: čaká na vybavenie}
code.processing: {en: processing, cs: zpracovává se, sk: spracováva sa}
code.on-hold: {en: on-hold, cs: pozastaveno, sk: pozastavené}
code.completed: {en: completed, cs: dokončeno, sk: dokončené}
code.cancelled: {en: cancelled, cs: zrušeno, sk: zrušené}
code.canceled: {en: canceled, cs: zrušeno, sk: zrušené}
code.failed: {en: failed, cs: nezdařilo se, sk: zlyhalo}
code.authorized: {en: authorized, cs: platba autorizována, sk: platba autorizovaná}
code.paid: {en: paid, cs: zaplaceno, sk: zaplatené}
code.partially_paid: {en: partially_paid, cs: částečně zaplaceno, sk: čiastočne zaplatené}
code.refunded: {en: refunded, cs: peníze vráceny, sk: peniaze vrátené}
code.partially_refunded: {en: partially_refunded, cs: peníze částečně vráceny, sk: peniaze čiastočne vrátené}
code.voided: {en: voided, cs: platba zrušena, sk: platba zrušená}
code.expired: {en: expired, cs: platnost vypršela, sk: platnosť vypršala}
code.fulfilled: {en: fulfilled, cs: vyřízeno, sk: vybavené}
code.partially_fulfilled: {en: partially_fulfilled, cs: částečně vyřízeno, sk: čiastočne vybavené}
code.restocked: {en: restocked, cs: vráceno na sklad, sk: vrátené na sklad}
code.success: {en: success, cs: provedeno, sk: vykonané}
code.succeeded: {en: succeeded, cs: provedeno, sk: vykonané}
code.requires_action: {en: requires_action, cs: čeká na zákazníka, sk: čaká na zákazníka}

# Statuses of disputes
code.needs_response: {en: needs_response, cs: čeká na vaši odpověď, sk: čaká na vašu odpoveď}
code.under_review: {en: under_review, cs: posuzuje se, sk: posudzuje sa}
code.warning_needs_response: {en: warning_needs_response, cs: "dotaz banky, čeká na vaši odpověď", sk: "otázka banky, čaká na vašu odpoveď"}
code.warning_under_review: {en: warning_under_review, cs: "dotaz banky, posuzuje se", sk: "otázka banky, posudzuje sa"}
code.warning_closed: {en: warning_closed, cs: "dotaz banky, uzavřeno", sk: "otázka banky, uzavreté"}
code.won: {en: won, cs: rozhodnuto ve váš prospěch, sk: rozhodnuté vo váš prospech}
code.lost: {en: lost, cs: rozhodnuto ve prospěch zákazníka, sk: rozhodnuté v prospech zákazníka}

# Reasons for refunds and disputes
code.requested_by_customer: {en: requested_by_customer, cs: na žádost zákazníka, sk: na žiadosť zákazníka}
code.duplicate: {en: duplicate, cs: duplicitní platba, sk: duplicitná platba}
code.fraudulent: {en: fraudulent, cs: podezření na podvod, sk: podozrenie z podvodu}
code.expired_uncaptured_charge: {en: expired_uncaptured_charge, cs: platba nebyla včas stržena, sk: platba nebola včas strhnutá}
code.product_not_received: {en: product_not_received, cs: zboží nebylo doručeno, sk: tovar nebol doručený}
code.product_unacceptable: {en: product_unacceptable, cs: zboží je vadné nebo neodpovídá popisu, sk: tovar je chybný alebo nezodpovedá popisu}
code.credit_not_processed: {en: credit_not_processed, cs: peníze nebyly vráceny, sk: peniaze neboli vrátené}
code.subscription_canceled: {en: subscription_canceled, cs: předplatné bylo zrušeno, sk: predplatné bolo zrušené}
code.unrecognized: {en: unrecognized, cs: zákazník platbu nepoznává, sk: zákazník platbu nespoznáva}
code.debit_not_authorized: {en: debit_not_authorized, cs: inkaso nebylo povoleno, sk: inkaso nebolo povolené}
code.insufficient_funds: {en: insufficient_funds, cs: nedostatek prostředků, sk: nedostatok prostriedkov}
code.incorrect_account_details: {en: incorrect_account_details, cs: chybné údaje o účtu, sk: chybné údaje o účte}
code.bank_cannot_process: {en: bank_cannot_process, cs: banka nemůže platbu zpracovat, sk: banka nemôže platbu spracovať}
code.customer_initiated: {en: customer_initiated, cs: z podnětu zákazníka, sk: z podnetu zákazníka}
code.general: {en: general, cs: bez bližšího důvodu, sk: bez bližšieho dôvodu}

# Payment methods
code.bacs: {en: bacs, cs: bankovní převod, sk: bankový prevod}
code.bank_transfer: {en: bank_transfer, cs: bankovní převod, sk: bankový prevod}
code.cod: {en: cod, cs: dobírka, sk: dobierka}
code.cheque: {en: cheque, cs: šek, sk: šek}
code.card: {en: card, cs: karta, sk: karta}
code.sepa_debit: {en: sepa_debit, cs: inkaso SEPA, sk: inkaso SEPA}
code.gift_card: {en: gift_card, cs: dárková karta, sk: darčeková karta}
code.manual: {en: manual, cs: ruční platba, sk: ručná platba}
