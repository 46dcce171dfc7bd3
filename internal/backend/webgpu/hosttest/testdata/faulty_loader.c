// A Vulkan loader that passes calls on to the system's, SYSTEM_LOADER, and fails on request.
// As after a real reset, a device that has reported its loss goes on reporting it.
#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define EXPORT __attribute__((visibility("default")))
#define SYSTEM(function) ((PFN_##function)find_system_function(#function))

static char armed_function[64];
static int armed_count, device_count;
// A device shares its dispatch table with its queues, so the table identifies both.
static void *lost_table, *discrete_table;
static VkPhysicalDevice discrete_adapter;
static bool has_discrete_adapter;

// The next count calls of function fail.
EXPORT void inject_fault(const char *function, int count) {
	strncpy(armed_function, function, sizeof armed_function - 1);
	armed_count = count;
}

EXPORT int get_pending_fault_count(void) { return armed_count; }
EXPORT int get_device_count(void) { return device_count; }

// From now on the first adapter is a discrete GPU that makes no swapchains.
EXPORT void simulate_discrete_adapter(void) { has_discrete_adapter = true; }

static void *find_system_function(const char *name) {
	static void *loader;
	if (!loader) loader = dlopen(SYSTEM_LOADER, RTLD_NOW);
	return dlsym(loader, name);
}

static void *get_table(void *object) { return *(void **)object; }

static bool should_fail(const char *function) {
	if (armed_count == 0 || strcmp(function, armed_function) != 0) return false;
	armed_count--;
	return true;
}

static bool is_lost(const char *function, void *object) {
	if (get_table(object) != lost_table && should_fail(function)) lost_table = get_table(object);
	return get_table(object) == lost_table;
}

static VkResult fake_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
	if (is_lost("vkQueueSubmit", queue)) return VK_ERROR_DEVICE_LOST;
	return SYSTEM(vkQueueSubmit)(queue, count, info, fence);
}

static VkResult fake_vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
	if (is_lost("vkQueuePresentKHR", queue)) return VK_ERROR_DEVICE_LOST;
	return SYSTEM(vkQueuePresentKHR)(queue, info);
}

static VkResult fake_vkWaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
	if (!is_lost("vkWaitSemaphores", device)) return SYSTEM(vkWaitSemaphores)(device, info, timeout);
	SYSTEM(vkDeviceWaitIdle)(device); // a device that is really lost has stopped its work
	return VK_ERROR_DEVICE_LOST;
}

static VkResult fake_vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                                           VkSemaphore semaphore, VkFence fence, uint32_t *index) {
	if (is_lost("vkAcquireNextImageKHR", device)) return VK_ERROR_DEVICE_LOST;
	return SYSTEM(vkAcquireNextImageKHR)(device, swapchain, timeout, semaphore, fence, index);
}

static VkResult fake_vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                          const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain) {
	if (get_table(device) == discrete_table || should_fail("vkCreateSwapchainKHR")) return VK_ERROR_INITIALIZATION_FAILED;
	return SYSTEM(vkCreateSwapchainKHR)(device, info, allocator, swapchain);
}

static VkResult fake_vkCreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                                    const VkAllocationCallbacks *allocator, VkDevice *device) {
	VkResult result = SYSTEM(vkCreateDevice)(adapter, info, allocator, device);
	if (result != VK_SUCCESS) return result;
	device_count++;
	if (adapter == discrete_adapter) discrete_table = get_table(*device);
	return result;
}

static void fake_vkDestroyDevice(VkDevice device, const VkAllocationCallbacks *allocator) {
	device_count--;
	if (get_table(device) == lost_table) lost_table = NULL;
	if (get_table(device) == discrete_table) discrete_table = NULL;
	SYSTEM(vkDestroyDevice)(device, allocator);
}

static VkResult fake_vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *adapters) {
	VkResult result = SYSTEM(vkEnumeratePhysicalDevices)(instance, count, adapters);
	if (has_discrete_adapter && adapters && *count > 0) discrete_adapter = adapters[0];
	return result;
}

static void fake_vkGetPhysicalDeviceProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *properties) {
	SYSTEM(vkGetPhysicalDeviceProperties)(adapter, properties);
	if (!has_discrete_adapter) return;
	bool is_discrete = adapter == discrete_adapter;
	properties->deviceType = is_discrete ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
	strcpy(properties->deviceName, is_discrete ? "Discrete GPU" : "Integrated GPU");
}

static PFN_vkVoidFunction fake_vkGetDeviceProcAddr(VkDevice device, const char *name);

// Returns the replacement of the function called name, or else original.
static PFN_vkVoidFunction replace_function(const char *name, PFN_vkVoidFunction original) {
#define REPLACE(function) if (original && strcmp(name, #function) == 0) return (PFN_vkVoidFunction)fake_##function
	REPLACE(vkQueueSubmit);
	REPLACE(vkQueuePresentKHR);
	REPLACE(vkWaitSemaphores);
	REPLACE(vkAcquireNextImageKHR);
	REPLACE(vkCreateSwapchainKHR);
	REPLACE(vkCreateDevice);
	REPLACE(vkDestroyDevice);
	REPLACE(vkEnumeratePhysicalDevices);
	REPLACE(vkGetPhysicalDeviceProperties);
	REPLACE(vkGetDeviceProcAddr);
	return original;
}

static PFN_vkVoidFunction fake_vkGetDeviceProcAddr(VkDevice device, const char *name) {
	return replace_function(name, SYSTEM(vkGetDeviceProcAddr)(device, name));
}

EXPORT PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
	return replace_function(name, SYSTEM(vkGetInstanceProcAddr)(instance, name));
}
