package app

import (
	"notify/domain"
)

// ChorePool is for what comes due in all shops at once, as after a start or at 08:00. In a line of its own, that holds up no order.
var ChorePool = domain.Pool{Name: "chores", Size: 64}
