package shopifysim

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
)

// The limits of a standard plan.
const (
	maxCost      = 1000
	mutationCost = 10
	maxPage      = 250
	bucketSize   = 2000
	restoreRate  = 100
)

// bucket holds the points that queries use up.
type bucket struct {
	used      float64
	at        time.Time
	throttled int
}

func (b bucket) available(now time.Time) float64 {
	return bucketSize - max(b.used-restoreRate*now.Sub(b.at).Seconds(), 0)
}

func (b *bucket) take(points int, now time.Time) {
	b.used, b.at = bucketSize-b.available(now)+float64(points), now
}

// EmptyBucket uses up all the app's points.
func (s *Server) EmptyBucket() {
	defer s.lock()()
	s.bucket.used, s.bucket.at = bucketSize, s.clock()
}

// Throttled counts the queries that were turned away for their cost.
func (s *Server) Throttled() int {
	defer s.lock()()
	return s.bucket.throttled
}

func (r *request) costReport(requested int) object {
	return object{"cost": object{"requestedQueryCost": requested, "throttleStatus": object{
		"maximumAvailable": bucketSize, "currentlyAvailable": int(r.bucket.available(r.clock())), "restoreRate": restoreRate,
	}}}
}

func ownCost(field *ast.Field) int {
	switch {
	case len(field.SelectionSet) == 0 || field.Name == "pageInfo":
		return 0
	case isConnection(field):
		return 2
	}
	return 1
}

// costOf is what the selections cost if every page is full. pageSize is that of the connection that they are in.
// It also notes what is wrong with them that the schema cannot say.
func (r *request) costOf(selections ast.SelectionSet, pageSize int) (cost int) {
	for _, field := range fieldsOf(selections) {
		if name := field.ObjectDefinition.Name + "." + field.Name; slices.Contains(r.removed, name) {
			r.errors = append(r.errors, problem("undefinedField", "Field "+name+" doesn't exist"))
		}
		first := number(field.ArgumentMap(r.variables)["first"])
		if isConnection(field) && (first < 1 || first > maxPage) {
			r.mistake("%s asks for %d rows", field.Name, first)
			r.errors = append(r.errors, problem("BAD_REQUEST", "you must provide one of first or last"))
		}
		whole := ownCost(field) + r.costOf(field.SelectionSet, first)
		if field.Name == "nodes" {
			whole *= pageSize
		}
		cost += whole
	}
	return cost
}

func number(argument any) int {
	parsed, _ := strconv.Atoi(fmt.Sprint(argument))
	return parsed
}
