package archive

import "github.com/fxamacker/cbor/v2"

// The decoder takes nothing that the encoder would not write, so a key that it
// does not know is never dropped, and every number that it gives is finite.
var (
	encoding = must(cbor.EncOptions{
		ShortestFloat: cbor.ShortestFloat16, NaNConvert: cbor.NaNConvertReject, InfConvert: cbor.InfConvertReject, NilContainers: cbor.NilContainerAsEmpty,
	}.UserBufferEncMode())
	decoding = must(cbor.DecOptions{
		DupMapKey: cbor.DupMapKeyEnforcedAPF, ExtraReturnErrors: cbor.ExtraDecErrorUnknownField, FieldNameMatching: cbor.FieldNameMatchingCaseSensitive,
		IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden, NaN: cbor.NaNDecodeForbidden, Inf: cbor.InfDecodeForbidden,
		MaxNestedLevels: 8, MaxArrayElements: maxElements, MaxMapPairs: 16,
		SimpleValues: onlyBooleans(),
	}.DecMode())
)

// onlyBooleans rejects null, and the unassigned values, which would pass for integers.
func onlyBooleans() *cbor.SimpleValueRegistry {
	const firstBoolean, null, firstReserved, lastReserved = 20, 22, 24, 31
	var rejected []func(*cbor.SimpleValueRegistry) error
	for v := range 256 {
		if v < firstBoolean || v >= null && v < firstReserved || v > lastReserved {
			rejected = append(rejected, cbor.WithRejectedSimpleValue(cbor.SimpleValue(v)))
		}
	}
	return must(cbor.NewSimpleValueRegistryFromDefaults(rejected...))
}

// must is for options that are constant.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
