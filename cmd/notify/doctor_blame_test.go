package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

// mailServerThatStopsAt takes the login and the sender, but answers one command, or the connection, as given and hangs up.
func mailServerThatStopsAt(t *testing.T, stage, answer string) (address string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { listener.Close() })
	answers := map[string]string{
		"greeting": "220 ready", "EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 welcome", "MAIL": "250 ok", "QUIT": "221 bye",
	}
	if stage == "STARTTLS" {
		answers["EHLO"] = "250-hello\r\n250 STARTTLS"
	}
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		lines := bufio.NewScanner(conn)
		for command := "greeting"; command != stage; command, _, _ = strings.Cut(lines.Text(), " ") {
			if fmt.Fprintf(conn, "%s\r\n", answers[command]); !lines.Scan() {
				return
			}
		}
		fmt.Fprintf(conn, "%s\r\n", answer)
	}()
	return listener.Addr().String()
}

func TestDoctorBlamesThePasswordOnlyWhenTheMailServerDoes(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	complaint := func(stage, answer string) string {
		w.settings.SMTPURL = domain.Secret("smtp://notify:hunter2@" + mailServerThatStopsAt(t, stage, answer))
		return w.doctorsComplaints()["smtp"]
	}
	for _, stage := range []string{"greeting", "EHLO", "STARTTLS", "AUTH", "MAIL"} {
		for _, answer := range []string{"421 4.7.0 too busy", "454 4.7.0 temporary authentication failure"} {
			got := complaint(stage, answer)
			contains(t, stage+" "+got, "Mail waits")
			lacks(t, stage+" "+got, "password", "login")
		}
	}
	for stage, answer := range map[string]string{"greeting": "554 no service", "MAIL": "553 5.7.1 not your address"} {
		got := complaint(stage, answer)
		contains(t, got, answer[:3], "NOTIFY_MAIL_FROM")
		lacks(t, got, "password")
	}
	contains(t, complaint("AUTH", "535 5.7.8 wrong"), "password")
}

func TestDoctorAsksForNoTokenWhenAnAddOnIsRefused(t *testing.T) {
	for _, endpoint := range []string{"", shoptetsim.AccessTokenEndpoint} {
		t.Run(endpoint, func(t *testing.T) {
			w := sqliteWorld(t)
			w.start()
			w.subscribeByAddon()
			w.advance(time.Hour)
			w.shop.ExpireAPITokens()
			w.shop.Fail(shoptetsim.Failure{Endpoint: endpoint, Status: http.StatusUnauthorized})
			for range 2 { // before the server has noticed, and after
				got := w.try("doctor").stdout
				contains(t, got, "refuses the add-on's access")
				lacks(t, got, "new token")
				w.pass(time.Hour, 10*time.Minute)
			}
		})
	}
}
