package main

import "fmt"

// encodings holds NEON instructions with all their registers 0, by Arm's name and
// the arrangement of the result. Go's assembler lacks most of them, so each file
// defines those that it uses as macros.
var encodings = map[string]uint32{
	"ABS_4S": 0x4ea0b800, "ABS_8H": 0x4e60b800, "ADDV_4S": 0x4eb1b800, "ADD_4S": 0x4ea08400,
	"ADD_8H": 0x4e608400, "AND_16B": 0x4e201c00, "BIC_16B": 0x4e601c00, "BSL_16B": 0x6e601c00,
	"CMEQ_4S": 0x6ea08c00, "CMGT_4S": 0x4ea03400, "CMGT_8H": 0x4e603400, "EOR_16B": 0x6e201c00,
	"FADD_4S": 0x4e20d400, "FCMGE_4S": 0x6e20e400, "FCMGT_4S": 0x6ea0e400, "FCVTNS_4S": 0x4e21a800,
	"FCVTZS_4S": 0x4ea1b800, "FDIV_4S": 0x6e20fc00, "FMAXNM_4S": 0x4e20c400, "FMINNM_4S": 0x4ea0c400,
	"FMUL_4S": 0x6e20dc00, "FRINTM_4S": 0x4e219800, "FSQRT_4S": 0x6ea1f800, "FSUB_4S": 0x4ea0d400,
	"MUL_4S": 0x4ea09c00, "MUL_8H": 0x4e609c00, "ORR_16B": 0x4ea01c00, "SCVTF_4S": 0x4e21d800,
	"SMAX_4S": 0x4ea06400, "SMIN_4S": 0x4ea06c00, "SQRDMULH_8H": 0x6e60b400, "SQXTN2_8H": 0x4e614800,
	"SQXTN_4H": 0x0e614800, "SQXTUN2_16B": 0x6e212800, "SQXTUN2_8H": 0x6e612800, "SQXTUN_4H": 0x2e612800,
	"SQXTUN_8B": 0x2e212800, "SUB_4S": 0x6ea08400, "SUB_8H": 0x6e608400, "TBL_16B": 0x4e000000,
	"TRN1_16B": 0x4e002800, "UADDL2_8H": 0x6e200000, "UADDL_8H": 0x2e200000, "UMAXP_4S": 0x6ea0a400,
	"UMAX_8H": 0x6e606400, "UMIN_4S": 0x6ea06c00, "UMIN_8H": 0x6e606c00, "UMLAL2_4S": 0x6e608000,
	"UMLAL_4S": 0x2e608000, "UQADD_16B": 0x6e200c00, "UQSUB_8H": 0x6e602c00, "UZP1_4S": 0x4e801800,
	"UZP2_4S": 0x4e805800, "ZIP1_16B": 0x4e003800, "ZIP1_4S": 0x4e803800, "ZIP2_16B": 0x4e007800,
	"ZIP2_4S": 0x4e807800,
}

// macro returns the definition of an instruction with one or two sources.
func macro(name string, sources int) string {
	switch {
	case name == "SSHR_4S":
		return "#define SSHR_4S(d, n, by) WORD $(0x4f200400 | (32-by)<<16 | n<<5 | d)"
	case encodings[name] == 0:
		panic("no encoding for " + name)
	case sources == 1:
		return fmt.Sprintf("#define %s(d, n) WORD $(%#08x | n<<5 | d)", name, encodings[name])
	}
	return fmt.Sprintf("#define %s(d, n, m) WORD $(%#08x | m<<16 | n<<5 | d)", name, encodings[name])
}
