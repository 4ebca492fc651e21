position: 141
group: shipping
name: {cs: Nevyzvednutá zásilka, sk: Nevyzdvihnutá zásielka, en: Parcel not collected}
description:
  cs: Zásilka, která po zvolené době stále čeká na výdejním místě.
  sk: Zásielka, ktorá po zvolenom čase stále čaká na výdajnom mieste.
  en: A parcel that is still waiting at the pickup point after a time of your choice.
params:
  - name: after
    type: duration
    default: 72h
    label: {cs: Po jaké době, sk: Po akom čase, en: After how long}
events: [shipment.updated]
wait: params.after
wait_from: shipment.status_since
when: shipment.status == "ready_for_pickup"
message:
  title:
    cs: Zásilka <<shipment_name>> čeká na vyzvednutí už {{ event.waited }}
    sk: Zásielka <<shipment_name>> čaká na vyzdvihnutie už {{ event.waited }}
    en: Parcel <<shipment_name>> has not been collected for {{ event.waited }}
  fields:
    - {name: <<customer>>, value: <<customer_name>>}
    - {name: {cs: E-mail, sk: E-mail, en: Email}, value: "{{ shipment.customer.email }}"}
    - {name: {cs: Číslo zásilky, sk: Číslo zásielky, en: Tracking number}, value: "{{ shipment.tracking_number }}"}
    - {name: {cs: Připravena od, sk: Pripravená od, en: Ready since}, value: "{{ shipment.status_since | datetime }}"}
  color: orange
