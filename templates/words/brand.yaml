# The operator's links at the foot of every page and email.
brand.support: {en: Support, cs: Podpora, sk: Podpora}
brand.terms: {en: Terms of service, cs: Podmínky služby, sk: Podmienky služby}
brand.privacy: {en: Privacy policy, cs: Ochrana osobních údajů, sk: Ochrana osobných údajov}
