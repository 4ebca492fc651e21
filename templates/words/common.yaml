# Pieces that many texts share: hints, numbers and lengths of time.
did_you_mean: {en: "; did you mean `{0}`?", cs: "; nemysleli jste „{0}“?", sk: "; nemysleli ste „{0}“?"}
choose_from: {en: "; choose from {0}", cs: "; na výběr je {0}", sk: "; na výber je {0}"}
number: "{0:n}"
layout.decimal: {en: ".", cs: ",", sk: ","}
# Which of an owner's words a count takes. In Czech and Slovak, "many" is the form of fractions.
plural.place:
  en: {one: "0", other: "2"}
  cs: {one: "0", few: "1", other: "2", many: "3"}
  sk: {one: "0", few: "1", other: "2", many: "3"}

# A length of time as a label
time.days:
  en: {one: "{0:n} day", other: "{0:n} days"}
  cs: {one: "{0:n} den", few: "{0:n} dny", other: "{0:n} dní"}
  sk: {one: "{0:n} deň", few: "{0:n} dni", other: "{0:n} dní"}
time.hours:
  en: {one: "{0:n} hour", other: "{0:n} hours"}
  cs: {one: "{0:n} hodina", few: "{0:n} hodiny", other: "{0:n} hodin"}
  sk: {one: "{0:n} hodina", few: "{0:n} hodiny", other: "{0:n} hodín"}
time.minutes: "{0:n} min"

# For how long
duration.days:
  en: {one: "{0}\u00a0day", other: "{0}\u00a0days"}
  cs: {one: "{0}\u00a0den", few: "{0}\u00a0dny", other: "{0}\u00a0dní"}
  sk: {one: "{0}\u00a0deň", few: "{0}\u00a0dni", other: "{0}\u00a0dní"}
duration.hours:
  en: {one: "{0}\u00a0hour", other: "{0}\u00a0hours"}
  cs: {one: "{0}\u00a0hodinu", few: "{0}\u00a0hodiny", other: "{0}\u00a0hodin"}
  sk: {one: "{0}\u00a0hodinu", few: "{0}\u00a0hodiny", other: "{0}\u00a0hodín"}
duration.minutes:
  en: {one: "{0}\u00a0minute", other: "{0}\u00a0minutes"}
  cs: {one: "{0}\u00a0minutu", few: "{0}\u00a0minuty", other: "{0}\u00a0minut"}
  sk: {one: "{0}\u00a0minútu", few: "{0}\u00a0minúty", other: "{0}\u00a0minút"}
