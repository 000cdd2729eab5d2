package serve_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"github.com/fdegym/fdegym/pkg/eventlog/clickhouse/clickhousetest"
	"github.com/fdegym/fdegym/pkg/model/modeltest"
)

// certificate makes one for loopback that is its own authority, and returns it and its key as PEM.
func certificate() (cert, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return encode("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, public, private))),
		encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
}

// operator returns the NATS configuration that admits one account's users, and that account.
func operator() (config string, account nkeys.KeyPair) {
	signer, system, account := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount())
	claims, systemID := jwt.NewAccountClaims(must(account.PublicKey())), must(system.PublicKey())
	claims.Limits.DiskStorage, claims.Limits.MemoryStorage = jwt.NoLimit, jwt.NoLimit
	return fmt.Sprintf("operator: %s\nsystem_account: %s\nresolver: MEMORY\nresolver_preload {%[2]s: %s, %s: %s}\n",
		must(jwt.NewOperatorClaims(must(signer.PublicKey())).Encode(signer)), systemID, must(jwt.NewAccountClaims(systemID).Encode(signer)),
		claims.Subject, must(claims.Encode(signer))), account
}

func credentials(account nkeys.KeyPair) (file, seed string) {
	user := must(nkeys.CreateUser())
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	return string(must(jwt.FormatUserConfig(token, must(user.Seed())))), string(must(user.Seed()))
}

func TestNATSWithTLSAndACredentialsFile(t *testing.T) {
	cert, key := certificate()
	dir := t.TempDir()
	certFile, keyFile := filepath.Join(dir, "cert"), filepath.Join(dir, "key")
	must(0, os.WriteFile(certFile, []byte(cert), 0o600))
	must(0, os.WriteFile(keyFile, []byte(key), 0o600))
	config, account := operator()
	c := newCluster(t, config+fmt.Sprintf("tls {cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true, timeout: 60}\nauthorization {timeout: 60}", certFile, keyFile))
	creds, seed := credentials(account)
	c.set("FDEGYM_NATS_CREDS="+c.file(creds), "FDEGYM_NATS_CA="+certFile, "FDEGYM_NATS_CERT="+certFile, "FDEGYM_NATS_KEY="+keyFile)
	c.serve("dispatcher")

	stranger, strangersSeed := credentials(must(nkeys.CreateAccount()))
	otherCert, _ := certificate()
	for _, bad := range []struct {
		says string
		env  []string
	}{
		{"Authorization Violation", []string{"FDEGYM_NATS_CREDS="}},
		{"Authorization Violation", []string{"FDEGYM_NATS_CREDS=" + c.file(stranger)}},
		{"unknown authority", []string{"FDEGYM_NATS_CA=" + c.file(otherCert)}},
		{"connect to NATS", []string{"FDEGYM_NATS_CERT=", "FDEGYM_NATS_KEY="}},
		{"go together", []string{"FDEGYM_NATS_KEY="}},
		{"FDEGYM_NATS_CREDS must be the path of a file", []string{"FDEGYM_NATS_CREDS=" + creds}},
		{"FDEGYM_NATS_KEY must be the path of a file", []string{"FDEGYM_NATS_KEY=" + key}},
	} {
		if p := c.start(bad.env, "serve", "dispatcher"); c.status(p) == 0 || !strings.Contains(p.said(), bad.says) {
			t.Errorf("%.60q did not end in %q", bad.env, bad.says)
		}
	}
	c.checkNoneSaid(seed, strangersSeed, strings.Split(key, "\n")[1])
}

func TestNoSecretIsPrintedOrLogged(t *testing.T) {
	const password = "hunter2"
	c := newCluster(t, "authorization {user: me, password: "+password+"-nats, timeout: 60}")
	log := clickhousetest.Start(t, "<clickhouse><users><me><password>"+password+"-log</password><profile>default</profile></me></users></clickhouse>")
	natsURL, logURL := "nats://me:"+password+"-nats@"+c.nats.Addr().String(), strings.Replace(log.URL(), "default@", "me:"+password+"-log@", 1)
	c.set("FDEGYM_NATS_URL="+natsURL, "FDEGYM_CLICKHOUSE_URL="+logURL)
	// The agent prints its environment, and then the provider quotes the key that it refuses.
	c.use(modeltest.Play(t, modeltest.Command("env"), modeltest.Say("Done."), modeltest.Fail(401, "invalid_api_key", "no such key: "+modeltest.Key)))
	services := c.serve(append([]string{"adapter"}, others...)...)
	if run := c.run("-k", "2", "-n", "1"); c.status(run) != 1 || !strings.Contains(run.said(), "no such key") {
		t.Error("the wrong key did not stop the experiment")
	}
	events := c.start(nil, "query", "--json", "SELECT data FROM events")
	if c.status(events); !strings.Contains(string(must(os.ReadFile(events.stdout))), "TMPDIR=") {
		t.Error("the agent's environment is not among the events")
	}
	c.status(c.start(nil, "status", "e"))

	for _, bad := range []string{
		strings.Replace(natsURL, "-nats", "-wrong", 1), strings.Replace(natsURL, "-nats", "/x", 1), strings.Replace(natsURL, "-nats", "%zz", 1),
		strings.Replace(natsURL, "me:", "", 1), natsURL + "x",
	} {
		if p := c.start([]string{"FDEGYM_NATS_URL=" + bad}, "serve", "dispatcher"); c.status(p) == 0 || !strings.Contains(p.said(), "NATS") {
			t.Errorf("%s was not refused", bad)
		}
	}
	log.Kill()
	c.awaitReadiness(services, "503 the log does not answer")
	c.stopNATS()
	for _, args := range [][]string{{"serve", "recorder"}, {"serve", "dispatcher"}, {"status"}, {"doctor"}} {
		if p := c.start(nil, args...); c.status(p) == 0 {
			t.Errorf("%v succeeded with no servers", args)
		}
	}
	if strings.Contains(services.get("/metrics"), password) {
		t.Error("the metrics hold a password")
	}
	c.checkNoneSaid(password, modeltest.Key)
}
