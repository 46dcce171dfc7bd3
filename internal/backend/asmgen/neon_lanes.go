package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// counterparts are the instructions that NEON has as they are, for each half.
var counterparts = map[string]string{
	"VPAND": "AND_16B", "VPOR": "ORR_16B", "VPXOR": "EOR_16B", "VPADDUSB": "UQADD_16B", "VPSHUFB": "TBL_16B",
	"VPADDW": "ADD_8H", "VPSUBW": "SUB_8H", "VPSUBUSW": "UQSUB_8H", "VPMULLW": "MUL_8H", "VPMULHRSW": "SQRDMULH_8H",
	"VPMINUW": "UMIN_8H", "VPMAXUW": "UMAX_8H", "VPCMPGTW": "CMGT_8H", "VPABSW": "ABS_8H",
	"VPADDD": "ADD_4S", "VPSUBD": "SUB_4S", "VPMULLD": "MUL_4S", "VPABSD": "ABS_4S",
	"VPMINSD": "SMIN_4S", "VPMAXSD": "SMAX_4S", "VPMINUD": "UMIN_4S", "VPCMPEQD": "CMEQ_4S", "VPCMPGTD": "CMGT_4S",
	"VPUNPCKLBW": "ZIP1_16B", "VPUNPCKHBW": "ZIP2_16B", "VPUNPCKLDQ": "ZIP1_4S", "VPUNPCKHDQ": "ZIP2_4S",
	"VADDPS": "FADD_4S", "VSUBPS": "FSUB_4S", "VMULPS": "FMUL_4S", "VDIVPS": "FDIV_4S", "VSQRTPS": "FSQRT_4S",
	"VCVTDQ2PS": "SCVTF_4S", "VCVTPS2DQ": "FCVTNS_4S", "VCVTTPS2DQ": "FCVTZS_4S",
	"VROUNDPS 9": "FRINTM_4S", "VSHUFPS 136": "UZP1_4S", "VSHUFPS 221": "UZP2_4S", "VCMPPS 14": "FCMGT_4S", "VCMPPS 13": "FCMGE_4S",
}

// narrowings fill a register from two, a half at a time.
var narrowings = map[string][2]string{
	"VPACKSSDW": {"SQXTN_4H", "SQXTN2_8H"}, "VPACKUSDW": {"SQXTUN_4H", "SQXTUN2_8H"}, "VPACKUSWB": {"SQXTUN_8B", "SQXTUN2_16B"},
}

var shifts = map[string]string{
	"VPSLLW": "VSHL $%d, V%%s.H8, V%%s.H8", "VPSRLW": "VUSHR $%d, V%%s.H8, V%%s.H8",
	"VPSLLD": "VSHL $%d, V%%s.S4, V%%s.S4", "VPSRLD": "VUSHR $%d, V%%s.S4, V%%s.S4",
}

// eachHalf lowers an instruction in which the halves do not meet.
func (l *lowering) eachHalf(op string, to Op, from []Op) {
	var n int64
	if last := from[len(from)-1]; IsIMM8(last) {
		n, from = integer(last), from[:len(from)-1]
	}
	var sources [2][]*register
	variable := l.writes[to.(reg.Register).ID()] > 1
	equal := !variable
	for _, source := range from {
		p := l.pair(source)
		sources[0], sources[1], equal = append(sources[0], p[0]), append(sources[1], p[1]), equal && p[0] == p[1]
	}
	if equal {
		r := l.half(op, sources[0], n)
		l.assign(to, pair{r, r})
		return
	}
	for half, v := range sources {
		if known := l.pair(to)[half]; variable && known != nil && counterparts[op] != "" {
			l.update(counterparts[op], known, v...)
		} else {
			l.assignHalf(to, half, l.half(op, v, n))
		}
	}
}

// half returns the result of op on the registers v and the number n.
func (l *lowering) half(op string, v []*register, n int64) *register {
	exact := fmt.Sprint(op, " ", n)
	switch {
	case encodings[op] != 0:
		return l.op(op, v...)
	case counterparts[op] != "":
		return l.op(counterparts[op], v...)
	case counterparts[exact] != "":
		return l.op(counterparts[exact], v...)
	case narrowings[op][0] != "":
		return l.update(narrowings[op][1], l.op(narrowings[op][0], v[0]), v[1])
	case shifts[op] != "":
		out := newVector()
		l.emit(fmt.Sprintf(shifts[op], n), v[0], out)
		return out
	case op == "VPSRAD":
		out := newVector()
		l.macros["SSHR_4S"] = macro("SSHR_4S", 1)
		l.emit(fmt.Sprintf("SSHR_4S(%%s, %%s, %d)", n), out, v[0])
		return out
	case exact == "VCMPPS 1":
		return l.op("FCMGT_4S", v[1], v[0])
	case exact == "VCMPPS 2":
		return l.op("FCMGE_4S", v[1], v[0])
	case op == "VBLENDVPS" || op == "VPBLENDVB":
		return l.update("BSL_16B", l.copyOf(v[2]), v[1], v[0])
	// These give the second source if either is NaN, which a constant never is.
	case op == "VMAXPS" && v[1].constant:
		return l.op("FMAXNM_4S", v...)
	case op == "VMINPS" && v[1].constant:
		return l.op("FMINNM_4S", v...)
	case op == "VMAXPS":
		return l.update("BSL_16B", l.op("FCMGT_4S", v[0], v[1]), v...)
	case op == "VMINPS":
		return l.update("BSL_16B", l.op("FCMGT_4S", v[1], v[0]), v...)
	}
	panic("cannot lower " + op)
}
