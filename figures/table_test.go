package figures

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestCSVDisarmsFormulasButNotNumbers(t *testing.T) {
	table := NewTable("", "=header")
	table.Source = "@source"
	table.Add("=1+1", "+x", "-x", " @x", "\tx", "a,\"b\"\nc", -3, int64(-4), -0.123456789, Fixed(-1.25, 1), math.NaN(), nil, -time.Second)
	want := "'=header,,,,,,,,,,,,,source\n" +
		"'=1+1,'+x,'-x,' @x,'\tx,\"a,\"\"b\"\"\nc\",-3,-4,-0.123456789,-1.25,not measured,,'-1s,'@source\n"
	if got := table.CSV(); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "[*]<b>&\\input{x}$_#%^~\n\nλ₂"
	table := &Table{Title: text, Header: []string{text}, Rows: [][]any{{text}}, Note: text, Source: text}
	for format, c := range map[string]struct{ got, want string }{
		"HTML": {table.HTML(), "[*]&lt;b&gt;&amp;\\input"},
		"LaTeX": {table.LaTeX(), `{[}{*}{]}\textless{}b\textgreater{}\&\textbackslash{}input\{x\}\$\_\#\%` +
			`\textasciicircum{}\textasciitilde{}  $\lambda_2$`},
	} {
		if count := strings.Count(c.got, c.want); count != 5 {
			t.Errorf("%s has the escaped text in %d of 5 places:\n%s", format, count, c.got)
		}
	}
}

func TestTableSavesThreeFormats(t *testing.T) {
	table := NewTable("Cuts", "graph", "cut")
	table.Add("a", 12345.678)
	base := filepath.Join(t.TempDir(), "tables", "cuts")
	if err := table.Save(base); err != nil {
		t.Fatal(err)
	}
	for extension, want := range map[string]string{".csv": "a,12345.678\n", ".html": ">12346</td>", ".tex": "\\midrule\na & 12346 \\\\\n\\bottomrule"} {
		if got := string(must(os.ReadFile(base + extension))); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", extension, want, got)
		}
	}
}

func TestWideLaTeXTableSpansThePage(t *testing.T) {
	got := NewTable("", strings.Repeat("wide ", 30)).LaTeX()
	if !strings.HasPrefix(got, `\begin{table*}`) || !strings.Contains(got, `\resizebox`) || !strings.HasSuffix(got, "\\end{table*}\n") {
		t.Errorf("got\n%s", got)
	}
}
