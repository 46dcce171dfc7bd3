package colorprofile

import (
	"bytes"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// MaxICCBytes is the size above which a profile is ignored. Large printer profiles have 3 MB.
const MaxICCBytes = 8 << 20

// A Model is the set of colour channels that a file stores.
type Model int

// The models.
const (
	RGB Model = iota
	Gray
	CMYK
)

// FromICC returns the transform of the ICC profile in data, for a file that stores model, and whether the profile is
// valid. One of another model is not, except that an RGB profile also applies to grey pixels.
func FromICC(data []byte, model Model) (transform *Transform, valid bool) {
	if len(data) == 0 || len(data) > MaxICCBytes {
		return nil, false
	}
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	var channelCount int
	switch space := profile.Header.DataColorSpace; {
	case space == icc.ColorSpaceRGB && model != CMYK:
		channelCount = 3
	case space == icc.ColorSpaceGray && model == Gray:
		channelCount = 1
	case space == icc.ColorSpaceCMYK && model == CMYK:
		channelCount = 4
	default:
		return nil, false
	}
	// Browsers take the perceptual table if there is one, whatever intent the header states.
	intent, hasTable := icc.PerceptualRenderingIntent, profile.TagTable.Has(icc.AToB0TagSignature)
	if !hasTable && profile.TagTable.Has(icc.AToB1TagSignature) {
		intent, hasTable = icc.RelativeColorimetricRenderingIntent, true
	}
	pipeline, err := profile.CreateTransformerToPCS(intent, channelCount, true)
	if err != nil {
		return nil, false
	}
	evaluate := newPipelineEvaluator(pipeline, profile.Header.ProfileConnectionSpace == icc.ColorSpaceLab)
	switch {
	case channelCount == 1:
		return newAdditiveTransform(func(device [4]float64) (light [3]float64) {
			for i := range light {
				light[i] = evaluate([4]float64{device[i]})[1]
			}
			return light
		}), true
	case hasTable:
		return &Transform{grid: newGridTable(evaluate, channelCount)}, true
	}
	return newAdditiveTransform(evaluate), true
}

// newPipelineEvaluator returns the evaluator of pipeline, which ends in CIELAB if isLab, and otherwise in XYZ.
func newPipelineEvaluator(pipeline *icc.Pipeline, isLab bool) evaluator {
	labToXYZ := icc.NewLABtoXYZ(icc.XYZType{X: whiteD50[0], Y: whiteD50[1], Z: whiteD50[2]})
	input, output := make([]float64, 4), make([]float64, 4)
	return func(device [4]float64) [3]float64 {
		copy(input, device[:])
		pipeline.TransformGeneral(output, input)
		x, y, z := output[0], output[1], output[2]
		if isLab {
			x, y, z = labToXYZ.Transform(x, y, z)
		}
		return multiplyVector(&xyzToSRGB, [3]float64{x, y, z})
	}
}
