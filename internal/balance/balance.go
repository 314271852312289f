// Package balance computes how heavy each part of a partition may be.
package balance

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// Goal holds, for each part, its share ⌈tᵢW⌉ and its limit ⌊(1+ε)·share⌋.
type Goal struct {
	Shares, Limits []int64
}

// New divides the total weight among k parts in proportion to targets, or
// equally if targets is nil.
//
// It computes with the decimals that the user wrote and not with their binary
// neighbors, so that 1.15·100 is 115 and ⌈0.1·30⌉ is 3.
func New(total int64, k int, targets []float64, epsilon float64) (Goal, error) {
	if k < 1 {
		return Goal{}, fmt.Errorf("%d parts: there must be at least 1", k)
	}
	if !(epsilon >= 0 && epsilon <= math.MaxFloat64) {
		return Goal{}, fmt.Errorf("imbalance %g: it must be finite and at least 0", epsilon)
	}
	if targets == nil {
		share := (total + int64(k) - 1) / int64(k)
		return Goal{slices.Repeat([]int64{share}, k), slices.Repeat([]int64{limit(share, total, epsilon)}, k)}, nil
	}
	if len(targets) != k {
		return Goal{}, fmt.Errorf("%d target weights for %d parts", len(targets), k)
	}
	sum := new(big.Rat)
	for part, target := range targets {
		if !(target > 0 && target <= math.MaxFloat64) {
			return Goal{}, fmt.Errorf("part %d has the target weight %g: it must be positive and finite", part, target)
		}
		sum.Add(sum, decimal(target))
	}
	perTarget := new(big.Rat).Quo(big.NewRat(total, 1), sum)
	goal := Goal{make([]int64, k), make([]int64, k)}
	for part, target := range targets {
		goal.Shares[part] = ceil(new(big.Rat).Mul(perTarget, decimal(target)))
		goal.Limits[part] = limit(goal.Shares[part], total, epsilon)
	}
	return goal, nil
}

// Imbalance returns max(weights[i]/Shares[i]) − 1, and 0 if no part is over
// its share.
func (g Goal) Imbalance(weights []int64) float64 {
	var worst float64
	for part, share := range g.Shares {
		if weights[part] > share {
			worst = max(worst, float64(weights[part]-share)/float64(share))
		}
	}
	return worst
}

// limit is capped at the total, so that sums of limits stay small.
func limit(share, total int64, epsilon float64) int64 {
	slack := new(big.Rat).Mul(decimal(epsilon), big.NewRat(share, 1))
	if slack.Cmp(big.NewRat(total-share, 1)) >= 0 {
		return total
	}
	return share + new(big.Int).Quo(slack.Num(), slack.Denom()).Int64()
}

func ceil(x *big.Rat) int64 {
	floor := new(big.Int).Quo(x.Num(), x.Denom()).Int64()
	if x.IsInt() {
		return floor
	}
	return floor + 1
}

func decimal(x float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64)) // every finite float parses
	return r
}
