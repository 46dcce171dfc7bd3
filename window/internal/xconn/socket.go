package xconn

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/jezek/xgb"
)

// localDisplay matches a display on a Unix socket, and captures its number and its screen.
var localDisplay = regexp.MustCompile(`^(?:unix/?)?:(\d+)(?:\.(\d+))?$`)

// connect opens display with xgb, which knows only the socket in /tmp/.X11-unix. If that
// fails it tries Linux's abstract socket of the same name, which is all that a sandbox
// with a private /tmp can reach.
func connect(display string) (*xgb.Conn, error) {
	conn, err := xgb.NewConnDisplay(display)
	match := localDisplay.FindStringSubmatch(display)
	if err == nil || match == nil {
		return conn, err
	}
	number := match[1]
	screen, screenErr := strconv.Atoi(cmp.Or(match[2], "0"))
	if screenErr != nil {
		return nil, err
	}
	socket, socketErr := net.Dial("unix", "@/tmp/.X11-unix/X"+number)
	if socketErr != nil {
		return nil, err
	}
	conn, err = xgb.NewConnNetWithCookieHex(socket, hex.EncodeToString(readCookie(number)))
	if err != nil {
		_ = socket.Close() // the handshake's error is the cause
		return nil, err
	}
	conn.DefaultScreen = screen
	return conn, nil
}

// readCookie returns the authority file's MIT-MAGIC-COOKIE-1 for a local display number,
// or nil. xgb cannot look it up for a socket that it did not dial.
func readCookie(displayNumber string) []byte {
	const familyLocal, familyWild = 256, 65535
	// Without a file or a host name, the server decides whether to accept the client.
	data, _ := os.ReadFile(cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(os.Getenv("HOME"), ".Xauthority")))
	hostname, _ := os.Hostname()
	// An entry is a 16-bit family and four fields, each preceded by its 16-bit length.
	for len(data) >= 2 {
		family := binary.BigEndian.Uint16(data)
		data = data[2:]
		var fields [4]string
		for i := range fields {
			if len(data) < 2 {
				return nil
			}
			end := 2 + int(binary.BigEndian.Uint16(data))
			if end > len(data) {
				return nil
			}
			fields[i], data = string(data[2:end]), data[end:]
		}
		address, number, protocol, cookie := fields[0], fields[1], fields[2], fields[3]
		hostMatches := family == familyWild || family == familyLocal && address == hostname
		if hostMatches && (number == "" || number == displayNumber) && protocol == "MIT-MAGIC-COOKIE-1" {
			return []byte(cookie)
		}
	}
	return nil
}
