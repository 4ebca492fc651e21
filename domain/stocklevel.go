package domain

import (
	"math/big"
	"time"
)

// StockLevel is what a product's stock amounts to.
type StockLevel string

// The levels.
const (
	LevelAmple   StockLevel = "ample"
	LevelLow     StockLevel = "low"
	LevelSoldOut StockLevel = "sold_out"
)

// StockState is the level that a product's stock had at a time.
type StockState struct {
	Level StockLevel `json:"level"`
	At    time.Time  `json:"at"`
}

// StockEvents lists those that are found by comparing two levels.
func StockEvents() []EventName { return []EventName{StockLow, StockSoldOut, StockReplenished} }

// Level takes a stock that is not counted to be ample.
func (s Stock) Level() StockLevel {
	quantity, counted := new(big.Rat).SetString(string(s.Quantity))
	minimum, limited := new(big.Rat).SetString(string(s.Minimum))
	switch {
	case counted && quantity.Sign() <= 0:
		return LevelSoldOut
	case counted && limited && quantity.Cmp(minimum) <= 0:
		return LevelLow
	}
	return LevelAmple
}

// Crossings lists the thresholds that the stock has crossed since it had another level.
func (s Stock) Crossings(before StockLevel) (events []EventName) {
	level := s.Level()
	// A product that is sold out at one go has passed its minimum too, and some rules listen only for that.
	if before == LevelAmple && (level == LevelLow || level == LevelSoldOut && s.Minimum != "" && s.Minimum != "0") {
		events = append(events, StockLow)
	}
	if before != LevelSoldOut && level == LevelSoldOut {
		events = append(events, StockSoldOut)
	}
	if before == LevelSoldOut && level != LevelSoldOut {
		events = append(events, StockReplenished)
	}
	return events
}
