//go:build !js || nowebgpu

package webgpu

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
)

// maxAdapterCount is far more than a machine has. The library takes no capacity,
// and counting first would probe every driver twice.
const maxAdapterCount = 1024

// adapterTypeOrder lists the types of adapter for each power preference, best first.
var adapterTypeOrder = map[string][]uint32{
	lowPower:        {cAdapterTypeIntegratedGPU, cAdapterTypeDiscreteGPU, cAdapterTypeUnknown, cAdapterTypeCPU},
	highPerformance: {cAdapterTypeDiscreteGPU, cAdapterTypeIntegratedGPU, cAdapterTypeUnknown, cAdapterTypeCPU},
}

var backendNames = map[uint32]string{
	cBackendTypeD3D12:  "Direct3D 12",
	cBackendTypeMetal:  "Metal",
	cBackendTypeVulkan: "Vulkan",
}

// An adapterCandidate is one of an instance's adapters.
type adapterCandidate struct {
	handle      handle
	info        AdapterInfo
	adapterType uint32
}

// Open loads the library and requests a device from the best adapter that options
// allow and that works.
func Open(options AdapterOptions) (*Device, error) {
	if !supported {
		return nil, fmt.Errorf("webgpu: not available in this build for %s/%s", runtime.GOOS, runtime.GOARCH)
	}
	if !options.AllowSoftware && runtime.GOOS == "linux" && !hasDeviceNode() {
		return nil, errors.New("webgpu: no hardware adapter: there is no GPU device in /dev")
	}
	return openDevice(options)
}

// hasDeviceNode reports whether Linux offers a GPU. Asking Vulkan instead would
// load every installed driver, and LLVM with them.
func hasDeviceNode() bool {
	nodes := []string{"dri", "nvidiactl", "nvmap", "dxg", "mali0", "kgsl-3d0", "galcore"}
	return slices.ContainsFunc(nodes, func(name string) bool {
		_, err := os.Stat("/dev/" + name)
		return err == nil
	})
}

func openDevice(options AdapterOptions) (*Device, error) {
	p, err := load()
	if err != nil {
		return nil, err
	}
	d := &Device{procs: p}
	d.register()
	if err := d.selectAdapter(&options); err != nil {
		d.Release()
		return nil, err
	}
	return d, nil
}

// selectAdapter gives d an instance, an adapter and a device. The error has the
// reason for each adapter.
func (d *Device) selectAdapter(options *AdapterOptions) error {
	candidates := d.enumerateAdapters()
	if len(candidates) == 0 {
		const advice = "install the GPU's driver, or a software adapter with Lamina's scripts/setup"
		return errors.Join(errors.New("webgpu: no adapter: "+advice), d.lost)
	}
	defer func() {
		for i := range candidates {
			d.drop(d.adapterRelease, &candidates[i].handle)
		}
	}()
	powerPreference, _ := options.parseSelector()
	order := adapterTypeOrder[powerPreference]
	slices.SortStableFunc(candidates, func(a, b adapterCandidate) int {
		return cmp.Compare(slices.Index(order, a.adapterType), slices.Index(order, b.adapterType))
	})
	var reasons []error
	for i := range candidates {
		d.adapter, candidates[i].handle = candidates[i].handle, 0
		d.info, d.lost = candidates[i].info, nil
		err := d.tryAdapter(options)
		if err == nil {
			return nil
		}
		reasons = append(reasons, err)
		d.releaseAdapter()
	}
	return errors.Join(reasons...)
}

// enumerateAdapters makes d's instance and returns its adapters.
func (d *Device) enumerateAdapters() (candidates []adapterCandidate) {
	// OpenGL is left out: it is slow to probe, and noisy where there is no display.
	d.instance = own(d.call(d.createInstance, ref(&d.caller, &cInstanceDescriptor{nextInChain: &cInstanceExtras{
		chain:              cChainedStruct{sType: cSTypeInstanceExtras},
		backends:           cInstanceBackendPrimary,
		flags:              cInstanceFlagDiscardHalLabels,
		dx12ShaderCompiler: cDx12CompilerFxc,
	}})))
	if d.instance == 0 {
		return nil
	}
	quietWayland(d.getVersion)
	adapters := new([maxAdapterCount]uintptr)
	count := d.call(d.instanceEnumerateAdapters, uintptr(d.instance), 0, ref(&d.caller, adapters))
	for _, adapter := range adapters[:count] {
		info := new(cAdapterInfo)
		d.call(d.adapterGetInfo, adapter, ref(&d.caller, info))
		name := info.device.String() + " on " + backendNames[info.backendType]
		candidates = append(candidates, adapterCandidate{
			handle:      own(adapter),
			info:        AdapterInfo{Name: name, Software: info.adapterType == cAdapterTypeCPU},
			adapterType: info.adapterType,
		})
		callByValue(&d.caller, d.adapterInfoFreeMembers, info)
	}
	return candidates
}

// tryAdapter requests a device from d.adapter, if that meets options.
func (d *Device) tryAdapter(options *AdapterOptions) error {
	if err := options.checkAdapter(d.info); err != nil {
		return err
	}
	if err := d.requestDevice(); err != nil || options.Window == nil {
		return err
	}
	// A driver may offer formats for a window and still make no swapchain for it.
	surface, err := d.CreateSurface(*options.Window)
	if err != nil {
		return err
	}
	defer surface.Release()
	configuration := options.WindowConfiguration
	configuration.Size = Extent{max(configuration.Size.Width, 1), max(configuration.Size.Height, 1)}
	_, err = surface.Configure(configuration)
	return err
}
