"""What the families of one package have in common."""

load("//hiptest/common:scenarios.bzl", "hip_scenarios")

# It declares no target, and only the macro that it returns has a name.
# buildifier: disable=unnamed-macro
def scenarios_with(deps, kernels = []):
    """Returns a hip_scenarios that adds these libraries, and needs one device unless told of two."""
    shared_deps, shared_kernels = deps, kernels

    def scenarios(name, needs = [], deps = [], kernels = [], **kwargs):
        hip_scenarios(
            name = name,
            needs = ([] if "device-count-2" in needs else ["device-count-1"]) + needs,
            deps = shared_deps + deps,
            kernels = shared_kernels + kernels,
            **kwargs
        )

    return scenarios
