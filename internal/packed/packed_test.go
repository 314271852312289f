package packed

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAddRowsIsWithinTheRoundingOfEachRow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		rows, columns := 1+random.IntN(300), 1+random.IntN(70)
		values, largest := make([]float32, rows*columns), make([]float64, rows)
		for row := range rows {
			magnitude := float64(row%7) * math.Pow(10, float64(random.IntN(7)-3))
			for column := range columns {
				value := magnitude * random.NormFloat64()
				values[row*columns+column], largest[row] = float32(value), max(largest[row], math.Abs(value))
			}
		}
		m, err := New(values, columns)
		if err != nil {
			t.Fatal(err)
		}
		terms, want, bound := make([]Term, random.IntN(20)), make([]float64, m.Width()), 0.0
		for i := range terms {
			row, factor := random.IntN(rows), float32(random.NormFloat64())
			terms[i], bound = Term{int32(row), factor}, bound+math.Abs(float64(factor))*largest[row]/60000
			for column := range columns {
				want[column] += float64(factor) * float64(values[row*columns+column])
			}
		}
		got := make([]float32, m.Width())
		m.AddRows(got, terms)
		for column := range got {
			if !(math.Abs(float64(got[column])-want[column]) <= bound) {
				t.Fatalf("%d×%d, column %d: %g, want %g ± %g", rows, columns, column, got[column], want[column], bound)
			}
		}
	}
}

func TestKernelsAgree(t *testing.T) {
	var g group
	for i := range groupSize {
		g.rows[i], g.factors[i] = make([]chunk, 2), float32(i-3)
		for column := range 2 * lanes {
			g.rows[i][column/lanes][column%lanes] = int16(1000*column - 4000*i)
		}
	}
	var fast, plain [2 * lanes]float32
	g.addTo(fast[:])
	g.addToPlain(plain[:])
	if fast != plain || plain[0] != -224000 {
		t.Errorf("%v against %v", fast, plain)
	}
}

func TestNewRefusesWhatIsNotFinite(t *testing.T) {
	for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		if _, err := New([]float32{1, 2, float32(value), 0}, 2); err == nil {
			t.Errorf("%v was accepted", value)
		}
	}
}
