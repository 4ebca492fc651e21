package sqlstore

import (
	"strconv"
	"testing"

	driver "modernc.org/sqlite"

	"notify/app"
)

func TestAWriterGivesUpItsPagesAndGoesOn(t *testing.T) {
	t.Parallel()
	const entries, fewPages = 3000, 32 << 10
	f := newFixture(t, "")
	f.write("a", func(c *app.Change) {
		for i := range entries {
			c.Append(note(strconv.Itoa(i)), nil)
		}
	})

	f.writer.shed()
	var cached int
	f.writer.turn <- struct{}{}
	err := f.writer.connection.Raw(func(conn any) (err error) {
		cached, _, err = conn.(driver.DBStatus).Status(driver.DBStatusCacheUsed, false)
		return err
	})
	<-f.writer.turn
	if f.ok(err); cached > fewPages {
		t.Errorf("the writer keeps %d bytes of pages", cached)
	}

	f.write("b", func(c *app.Change) { c.Append(note("later"), nil) })
	f.equal("written afterwards", f.subjects("b", app.EntryFilter{}), []string{"later"})
}
