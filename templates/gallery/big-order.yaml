position: 30
group: watch
name:
  cs: Velká objednávka
  sk: Veľká objednávka
  en: Big order
description:
  cs: Nová objednávka, která dosáhne zvolené částky.
  sk: Nová objednávka, ktorá dosiahne zvolenú sumu.
  en: A new order that reaches an amount of your choice.
params:
  - name: threshold
    type: number
    default: ""
    min: 0
    label:
      cs: Od částky (prázdné pro 5 000 Kč, 200 € a podobně)
      sk: Od sumy (prázdne pre 200 €, 5 000 Kč a podobne)
      en: From the amount (empty for €200, CZK 5,000 and the like)
    # Round amounts of roughly like worth. They are not meant to follow exchange rates.
    by_currency:
      75: BHD KWD OMR
      150: JOD
      200: EUR USD GBP CHF BMD BSD CUC FKP GIP KYD PAB SHP
      300: CAD AUD SGD BND
      400: NZD BGN BAM ANG XCG AWG AZN BBD BZD
      500: FJD GEL TOP
      700: BYN ILS PEN QAR SAR AED TMT TND WST XCD
      1000: PLN RON BRL MYR LYD PGK
      1500: DKK CNY HKD BOB GTQ MOP SBD TTD
      2000: SEK NOK MAD SVC TJS
      3000: BWP GHS ERN MVR SCR
      4000: MXN ZAR MDL LSL NAD SZL
      5000: CZK HNL SLE ZMW ZWG other
      7000: THB TWD NIO SRD
      10000: TRY UAH EGP PHP MUR UYU MRU MKD DOP
      15000: AFN GMD MZN
      20000: INR RUB RSD ALL BTN KGS CVE XPF
      30000: JPY ISK BDT DZD ETB KES NPR JMD HTG LRD DJF VUV GYD
      60000: PKR LKR YER
      80000: HUF AMD
      100000: KZT CRC KMF XAF XOF SOS SDG
      200000: CLP AOA ARS
      300000: KRW NGN IQD RWF MWK
      500000: TZS CDF BIF MMK MNT
      800000: COP UGX KHR MGA SSP
      1500000: PYG GNF
      3000000: IDR UZS
      5000000: VND LAK
      20000000: IRT LBP
      200000000: IRR
  - name: currency
    type: currency
    variable: order.currency
    default: ""
    label:
      cs: Jen v měně (prázdné pro všechny)
      sk: Iba v mene (prázdne pre všetky)
      en: Only in the currency (empty for any)
events: [order.created]
when: order.total >= params.threshold && (params.currency == "" || order.currency == params.currency)
message:
  title:
    cs: Velká objednávka <<order_number>><<for_total>>
    sk: Veľká objednávka <<order_number>><<for_total>>
    en: Big order <<order_number>><<for_total>>
  color: purple
