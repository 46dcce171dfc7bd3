package svg

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// A styleSource is the content and the media attribute of a style element.
type styleSource struct {
	text  strings.Builder
	media string
}

// A block holds the declarations of a rule or a style attribute.
type block struct{ normal, important declarationList }

// A declarationList applies to a drawing whose environment matches its media.
type declarationList struct {
	declarations []attribute
	media        *mediaRule
	hasGeometry  bool
}

type rule struct {
	selector
	*block
	layer *cascadeLayer
	order int
}

// A sheet holds the rules of a document.
type sheet struct {
	rules map[bucketKey][]*rule
	// These say whether any rule is indexed under an ancestor, or under an attribute
	// other than id and class.
	byAncestor, byAttribute bool
	count                   int
	// repeatedCount counts the rules that repeat a selector, for declarations in or after a nested rule.
	repeatedCount int
	rootLayer     cascadeLayer
	skipped       *names
}

// add appends the declaration that tokens spell, if they spell one.
func (b *block) add(tokens tokenList) {
	before, after, found := tokens.cut(":")
	if !found || len(before.trimSpace()) != 1 || !before.isIdentifier(0) {
		return
	}
	name, list := before.text(0), &b.normal
	if before.kind(0) == css.IdentToken {
		// The prefixed forms of transform, clip-path and mask are aliases.
		name = strings.TrimPrefix(strings.ToLower(name), "-webkit-")
	}
	if value, priority, found := after.cut("!"); found && keyword(priority.join()) == "important" {
		after, list = value, &b.important
	}
	list.hasGeometry = list.hasGeometry || isGeometryProperty(name)
	list.declarations = append(list.declarations, attribute{name, after.trimSpace().join()})
}

func parseStyleAttribute(text string) *block {
	b, reader := new(block), newStatementReader(text)
	for {
		end := reader.readStatement(true)
		if end == css.LeftBraceToken {
			reader.skipBlock()
			continue
		}
		b.add(reader.tokens)
		if end == css.ErrorToken {
			return b
		}
	}
}

// A ruleContext holds what the enclosing rules say about a statement.
type ruleContext struct {
	selectors *selectorList // nil outside any style rule
	media     *mediaRule
	layer     *cascadeLayer
	depth     int
}

func (s *sheet) parse(text, media string) {
	context, reader := ruleContext{layer: &s.rootLayer}, newStatementReader(text)
	if media != "" {
		context.media = &mediaRule{queries: media}
	}
	s.parseBlock(&reader, context)
}

// parseBlock reads statements up to the brace that closes the block, or to the end of the text.
func (s *sheet) parseBlock(reader *statementReader, context ruleContext) {
	var current *block
	for {
		end := reader.readStatement(context.selectors != nil)
		switch {
		case end == css.LeftBraceToken:
			current = nil
			if inner, applies := s.enterRule(reader.tokens, context); applies {
				s.parseBlock(reader, inner)
			} else {
				reader.skipBlock()
			}
		case reader.tokens.kind(0) == css.AtKeywordToken:
			s.applyAtStatement(reader.tokens, context)
		case context.selectors != nil && len(reader.tokens) > 0:
			if current == nil {
				current = s.addRules(context)
			}
			current.add(reader.tokens)
		}
		if end == css.ErrorToken || end == css.RightBraceToken && context.depth > 0 {
			return
		}
	}
}

// enterRule returns the context within the block that follows prelude, and whether that block may apply.
func (s *sheet) enterRule(prelude tokenList, context ruleContext) (ruleContext, bool) {
	context.depth++
	if context.depth > maxCSSDepth {
		s.skipped.add(skippedNesting)
		return context, false
	}
	if prelude.kind(0) != css.AtKeywordToken {
		context.selectors = selectorParser{parent: context.selectors}.parseRuleSelectors(prelude)
		if context.selectors.incomplete {
			s.skipped.add(skippedSelector)
		}
		return context, len(context.selectors.selectors) > 0
	}
	switch name, text := strings.ToLower(prelude.text(0)), prelude[1:].join(); name {
	case "@media":
		context.media = &mediaRule{text, context.media}
		return context, true
	case "@supports":
		return context, s.supports(text)
	case "@layer":
		context.layer = context.layer.declare(text)
		if context.layer == nil {
			s.skipped.add(skippedNesting)
		}
		return context, context.layer != nil
	case "@keyframes", "@-webkit-keyframes":
		s.skipped.add(skippedAnimation)
	case "@container", "@scope", "@property", "@function":
		s.skipped.add(name)
	}
	return context, false
}

// applyAtStatement handles an at-rule that has no block.
func (s *sheet) applyAtStatement(tokens tokenList, context ruleContext) {
	switch strings.ToLower(tokens.text(0)) {
	case "@import":
		s.skipped.add(skippedExternal)
	case "@layer":
		for name := range strings.SplitSeq(tokens[1:].join(), ",") {
			context.layer.declare(name)
		}
	}
}

// addRules adds a rule for each selector of context, and returns their block.
func (s *sheet) addRules(context ruleContext) *block {
	b := &block{declarationList{media: context.media}, declarationList{media: context.media}}
	list := context.selectors
	if list.indexed {
		s.repeatedCount += len(list.selectors)
	}
	if s.repeatedCount > maxRepeatedRules {
		return b
	}
	list.indexed = true
	for _, selector := range list.selectors {
		s.indexRule(&rule{selector, b, context.layer, s.count})
		s.count++
	}
	return b
}
