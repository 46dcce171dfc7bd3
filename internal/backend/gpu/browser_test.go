package gpu

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lamina-gfx/lamina/internal/testutil/browsertest"
)

const compilePage = `<script>
(async () => {
	const device = await (await navigator.gpu.requestAdapter()).requestDevice();
	for (const code of SHADERS) {
		const module = device.createShaderModule({code});
		for (const m of (await module.getCompilationInfo()).messages) {
			throw m.message + ' in: ' + code.split('\n')[m.lineNum - 1];
		}
		await device.createRenderPipelineAsync({layout: 'auto', vertex: {module, entryPoint: code.includes("fn document_vertex") ? "document_vertex" : "vertex"}, fragment: {module, targets: [{format: 'rgba8unorm'}]}});
	}
	return 'accepted';
})().catch(String).then(result => console.log('result: ' + result));
</script>`

// Browsers have their own WGSL compiler, which is stricter.
func TestBrowserAcceptsTheShaders(t *testing.T) {
	const shapes = useDocument | useCurve | useStroke | useShapeClip
	const every = features(1<<len(featureTable)-1) &^ (exclusive | shapes)
	var sources []string
	for _, f := range []features{0, every, every | useBackdrop, useBlur, useInvert, useMask, useSprite, useClip, useRamp, useCopy,
		useDocument, shapes | useClip | useRamp | useGradient} {
		sources = append(sources, f.source())
	}
	shaders, err := json.Marshal(sources)
	must(t, err)
	page := strings.Replace(compilePage, "SHADERS", string(shaders), 1)
	if result := browsertest.Result(t, page, browsertest.WebGPU...); result != "accepted" {
		t.Error(result)
	}
}
