package svg

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// A statementReader splits CSS into declarations and the preludes of rules. The library's own parser
// misreads nested rules that start with anything but a name, so only its lexer is used.
type statementReader struct {
	lexer  *css.Lexer
	tokens tokenList // of the latest statement
}

func newStatementReader(text string) statementReader {
	return statementReader{lexer: css.NewLexer(parse.NewInputString(text))}
}

// readStatement fills r.tokens and returns the token that ends them: a brace, a semicolon or, at the end
// of the text, css.ErrorToken. Unless allowDeclaration is set, a semicolon ends only an at-rule.
func (r *statementReader) readStatement(allowDeclaration bool) css.TokenType {
	r.tokens = r.tokens[:0]
	for depth := 0; ; {
		kind, data := r.lexer.Next()
		isMarkup := kind == css.CDOToken || kind == css.CDCToken
		if len(r.tokens) == 0 && (isMarkup || kind == css.CommentToken || kind == css.WhitespaceToken) {
			continue
		}
		first := r.tokens.kind(0)
		endsStatement := kind == css.RightBraceToken ||
			kind == css.LeftBraceToken && first != css.CustomPropertyNameToken ||
			kind == css.SemicolonToken && (allowDeclaration || first == css.AtKeywordToken)
		if kind == css.ErrorToken || depth == 0 && endsStatement {
			r.tokens = r.tokens.trimSpace()
			return kind
		}
		if kind == css.CommentToken {
			kind, data = css.WhitespaceToken, nil
		}
		depth = max(depth+depthChange(kind), 0)
		r.tokens = append(r.tokens, css.Token{TokenType: kind, Data: data})
	}
}

// skipBlock discards the rest of the block whose opening brace has been read.
func (r *statementReader) skipBlock() {
	for depth := 1; depth > 0; {
		switch r.readStatement(true) {
		case css.ErrorToken:
			return
		case css.LeftBraceToken:
			depth++
		case css.RightBraceToken:
			depth--
		}
	}
}

func depthChange(kind css.TokenType) int {
	switch kind {
	case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken, css.LeftBraceToken:
		return 1
	case css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		return -1
	}
	return 0
}

// A tokenList holds a comment as white space without data.
type tokenList []css.Token

// kind returns the type of the token at index, or css.ErrorToken if there is none.
func (l tokenList) kind(index int) css.TokenType {
	if index < 0 || index >= len(l) {
		return css.ErrorToken
	}
	return l[index].TokenType
}

// text returns the token at index, or "" if there is none.
func (l tokenList) text(index int) string {
	if index >= len(l) {
		return ""
	}
	return string(l[index].Data)
}

func (l tokenList) isIdentifier(index int) bool {
	return l.kind(index) == css.IdentToken || l.kind(index) == css.CustomPropertyNameToken
}

func (l tokenList) trimSpace() tokenList {
	for l.kind(0) == css.WhitespaceToken {
		l = l[1:]
	}
	for l.kind(len(l)-1) == css.WhitespaceToken {
		l = l[:len(l)-1]
	}
	return l
}

// cut splits l at the first token outside brackets whose text is separator.
func (l tokenList) cut(separator string) (before, after tokenList, found bool) {
	depth := 0
	for i, token := range l {
		if depth == 0 && string(token.Data) == separator {
			return l[:i], l[i+1:], true
		}
		depth += depthChange(token.TokenType)
	}
	return l, nil, false
}

func (l tokenList) join() string {
	var text strings.Builder
	for _, token := range l {
		if token.TokenType == css.WhitespaceToken {
			text.WriteByte(' ')
		} else {
			text.Write(token.Data)
		}
	}
	return text.String()
}

var escapePattern = regexp.MustCompile(`\\([[:xdigit:]]{1,6}\s?|.)`)

// unescape replaces the backslash escapes in an identifier or a string.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapePattern.ReplaceAllStringFunc(text, func(escape string) string {
		if code, err := strconv.ParseUint(strings.TrimSpace(escape[1:]), 16, 24); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}
