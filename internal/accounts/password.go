package accounts

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

const (
	shortestPassword = 10
	longestPassword  = 256
)

// cost is argon2id's. A hash names its own, so today's can be raised.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

const costFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$"

var (
	todaysCost = cost{memoryKiB: 64 << 10, passes: 2, lanes: 1}
	// hashing bounds the memory that a crowd of sign-ins takes.
	hashing = make(chan struct{}, 2)
)

// hash is in the PHC string format.
func (c cost) hash(password string, salt []byte) string {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.memoryKiB, c.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(costFormat+"%s$%s", c.memoryKiB, c.passes, c.lanes, encode(salt), encode(key))
}

func hashPassword(password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < shortestPassword || length > longestPassword {
		return "", Mistake(fmt.Sprintf("a password has %d to %d characters", shortestPassword, longestPassword))
	}
	return todaysCost.hash(password, []byte(rand.Text())), nil
}

// passwordMatches takes as long with no stored hash, so that its time does not tell which names exist.
func passwordMatches(stored, password string) bool {
	var c cost
	var rest string
	if _, err := fmt.Sscanf(stored, costFormat+"%s", &c.memoryKiB, &c.passes, &c.lanes, &rest); err != nil {
		c = todaysCost
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encodedSalt) // a damaged hash matches nothing
	return subtle.ConstantTimeCompare([]byte(c.hash(password, salt)), []byte(stored)) == 1
}
