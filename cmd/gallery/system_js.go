package main

import (
	"errors"
	"syscall/js"

	"github.com/lamina-gfx/lamina/cmd/gallery/internal/pages"
)

// A browser has no files for the other commands.
var commands = []command{show}

// fetchFonts gets the large fonts from beside the web page, one after another.
func fetchFonts(arrived func(name string, data []byte, err error)) {
	for _, f := range pages.LargeFonts {
		data, err := fetch(f.Name)
		arrived(f.Name, data, err)
	}
}

// fetch does without net/http, which would add megabytes to the wasm file.
func fetch(url string) ([]byte, error) {
	response, err := await(js.Global().Call("fetch", url))
	if err != nil {
		return nil, err
	}
	if !response.Get("ok").Bool() {
		return nil, errors.New("the server answered " + js.Global().Call("String", response.Get("status")).String())
	}
	buffer, err := await(response.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	data := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
	return data, nil
}

func await(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	then := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer then.Release()
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", then)
	outcome := <-settled
	if outcome.Get("status").String() != "fulfilled" {
		return js.Value{}, js.Error{Value: outcome.Get("reason")}
	}
	return outcome.Get("value"), nil
}
