package domain

import "testing"

func TestACellStaysTextInASpreadsheet(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", " +1": " '+1", "@SUM(A1)": "'@SUM(A1)", "-2": "'-2", "\t=1": "\t'=1", "a;=1+1": "a;'=1+1", "a\n=1": "a\n'=1",
		"007": "'007", "1E5": "'1E5", "3/4": "'3/4", "5901234123457": "'5901234123457",
		"2026000123": "2026000123", "Nováková-Svobodová, Jana": "Nováková-Svobodová, Jana",
	} {
		if got := InertCell(cell); got != want {
			t.Errorf("%q became %q, not %q", cell, got, want)
		}
	}
}
