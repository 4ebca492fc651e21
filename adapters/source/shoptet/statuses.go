package shoptet

import "notify/domain"

// doneStatus is the id of the built-in "Vyřízena", whatever a shop has renamed it to.
const doneStatus = "-3"

func init() { domain.AddSentStatusID(doneStatus) }
