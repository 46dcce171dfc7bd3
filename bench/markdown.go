package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A table is a section of Markdown. It counts the targets that its cells judge.
type table struct {
	title, about    string
	columns, rows   []string
	targets, missed int
}

func newTable(title, about string, columns ...string) *table {
	return &table{title: title, about: about, columns: columns}
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, "| "+strings.Join(cells, " | ")+" |\n") }

// judge returns a ratio, marked with whether its target holds.
func (t *table) judge(ratio float64, holds bool) string {
	if t.targets++; holds {
		return number(ratio) + " ✓"
	}
	t.missed++
	return "**" + number(ratio) + " ✗**"
}

func (t *table) atLeast(ratio, target float64) string { return t.judge(ratio, ratio >= target) }

// String returns the section, or nothing if it has no rows.
func (t *table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	return fmt.Sprintf("### %s\n\n%s\n\n| %s |\n|%s\n%s\n", t.title, t.about,
		strings.Join(t.columns, " | "), strings.Repeat("---|", len(t.columns)), strings.Join(t.rows, ""))
}

func code(name string) string { return "`" + name + "`" }

// number gives at least three digits, and no exponent.
func number(v float64) string {
	decimals := 0
	if v > 0 && v < 100 {
		decimals = min(2-int(math.Floor(math.Log10(v))), 5)
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}
