package figures

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// latexEscaper covers TeX's special characters, and the symbols of this field
// that pdfLaTeX does not read as UTF-8. Square brackets and the star are braced
// because the \\ that ends the row before would take them as its options.
var latexEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	`[`, `{[}`, `]`, `{]}`, `*`, `{*}`,
	"λ₂", `$\lambda_2$`, "λ", `$\lambda$`, "ε", `$\varepsilon$`, "σ", `$\sigma$`, "µ", `$\mu$`, "μ", `$\mu$`,
	"₁", `$_1$`, "₂", `$_2$`, "₃", `$_3$`, "−", `$-$`, "×", `$\times$`, "÷", `$\div$`, "±", `$\pm$`,
	"≤", `$\le$`, "≥", `$\ge$`, "≈", `$\approx$`, "→", `$\to$`,
)

// columnCharacters fit across one column of a paper.
const columnCharacters = 50

// shrinkToFit opens a box that scales down whatever is wider than the line.
const shrinkToFit = `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n"

// LaTeX returns a table environment, which spans both columns of a paper if it
// is too wide for one, and shrinks if it is too wide for both. The document must
// load booktabs and graphicx.
func (t *Table) LaTeX() string {
	rows, right := t.shown(latexEscaper.Replace)
	var out strings.Builder
	environment, opening, closing := "table", "", ""
	if t.textWidth() > columnCharacters {
		environment, opening, closing = "table*", shrinkToFit, "}"
	}
	fmt.Fprintf(&out, "\\begin{%s}\n\\centering\n", environment)
	if t.Title != "" {
		fmt.Fprintf(&out, "\\caption{%s}\n", latexEscaper.Replace(printable(t.Title)))
	}
	out.WriteString(opening + `\begin{tabular}{`)
	for _, numeric := range right {
		if numeric {
			out.WriteByte('r')
		} else {
			out.WriteByte('l')
		}
	}
	out.WriteString("}\n\\toprule\n")
	for i, row := range rows {
		out.WriteString(strings.Join(row, " & ") + " \\\\\n")
		if i == 0 {
			out.WriteString("\\midrule\n")
		}
	}
	out.WriteString("\\bottomrule\n\\end{tabular}" + closing + "\n")
	if footer := t.footer(); footer != "" {
		fmt.Fprintf(&out, "\\par\\smallskip{\\footnotesize %s\\par}\n", latexEscaper.Replace(footer))
	}
	fmt.Fprintf(&out, "\\end{%s}\n", environment)
	return out.String()
}

// textWidth returns the length of the longest row as plain text.
func (t *Table) textWidth() (width int) {
	for line := range strings.Lines((&Table{Header: t.Header, Rows: t.Rows}).String()) {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}
