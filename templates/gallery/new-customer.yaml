position: 120
group: customers
name:
  cs: Nový zákazník
  sk: Nový zákazník
  en: New customer
description:
  cs: V e-shopu přibyl zákazník.
  sk: V e-shope pribudol zákazník.
  en: The shop has a new customer.
events: [customer.created]
