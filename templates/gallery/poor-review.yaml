position: 130
group: customers
name:
  cs: Špatné hodnocení
  sk: Zlé hodnotenie
  en: Poor review
description:
  cs: Hodnocení s nejvýše zvoleným počtem hvězdiček, abyste mohli rychle odpovědět.
  sk: Hodnotenie s najviac zvoleným počtom hviezdičiek, aby ste mohli rýchlo odpovedať.
  en: A review with few stars, so that you can answer quickly.
params:
  - name: stars
    type: number
    default: "2"
    min: 1
    max: 5
    whole: true
    label:
      cs: Nejvýše hvězdiček
      sk: Najviac hviezdičiek
      en: At most this many stars
events: [review.created]
when: review.rating <= params.stars
message:
  title:
    cs: Špatné hodnocení<<stars>>
    sk: Zlé hodnotenie<<stars>>
    en: Poor review<<stars>>
  color: red
