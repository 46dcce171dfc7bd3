package limitstest

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	arabic "eliasnaur.com/font/noto/sans/arabic/regular"
	"eliasnaur.com/font/roboto/robotoregular"

	"github.com/lamina-gfx/lamina/imagequeue"
	"github.com/lamina-gfx/lamina/textlayout"
)

// A cost is what some work took.
type cost struct {
	cpu   time.Duration
	bytes uint64 // allocated
	err   error
}

func (c cost) String() string {
	return fmt.Sprintf("%.1f ms of CPU and %d KiB", c.cpu.Seconds()*1000, c.bytes>>10)
}

func spent() cost {
	var usage syscall.Rusage
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return cost{cpu: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), bytes: memory.TotalAlloc}
}

func measure(work func() error) cost {
	before := spent()
	err := work()
	after := spent()
	return cost{after.cpu - before.cpu, after.bytes - before.bytes, err}
}

// repeat joins n copies of format, each with its number for THIS and the next for NEXT.
func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "THIS", strconv.Itoa(i)), "NEXT", strconv.Itoa(i+1)))
	}
	return b.String()
}

// fonts returns a set whose fonts have kerning, marks and joining.
var fonts = sync.OnceValue(func() *textlayout.Fonts {
	set := textlayout.NewFonts(textlayout.Options{NoSystemFonts: true})
	for _, data := range [][]byte{robotoregular.TTF, arabic.TTF} {
		parsed, err := textlayout.Parse("embedded", data)
		if err != nil {
			panic(err)
		}
		set.Add(parsed...)
	}
	return set
})

func decode(s imagequeue.Source, o imagequeue.Options) error {
	cache := imagequeue.NewCache(imagequeue.CacheOptions{})
	_, err := cache.Preload(context.Background(), []imagequeue.Request{{Source: s, Options: o}}, imagequeue.PreloadOptions{})
	return err
}
