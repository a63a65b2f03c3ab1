// The attributes of kernel nodes.
#include <string.h>

#include "hiptest/reference/graph/node.h"

// Every member of a value starts at its first byte.
static hipError_t locate(graph_node *node, hipKernelNodeAttrID attribute, const void *value,
                         void **kept, size_t *size) {
  TRY(node_check_type(node, hipGraphNodeTypeKernel));
  *kept = NULL;
  *size = sizeof(int);
  if (attribute == hipKernelNodeAttributeCooperative) *kept = &node->attributes.cooperative;
#ifdef hipKernelNodeAttributePriority
  if (attribute == hipKernelNodeAttributePriority) *kept = &node->attributes.priority;
#endif
  if (attribute == hipKernelNodeAttributeAccessPolicyWindow) {
    *kept = &node->attributes.window;
    *size = sizeof node->attributes.window;
  }
  return value && *kept ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t get_attribute(graph_node *node, hipKernelNodeAttrID attribute, void *value) {
  void *kept;
  size_t size;
  TRY(locate(node, attribute, value, &kept, &size));
  memcpy(value, kept, size);
  return hipSuccess;
}

hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t hNode, hipKernelNodeAttrID attr,
                                          hipKernelNodeAttrValue *value) {
  return API_CALL(get_attribute(hNode, attr, value));
}

static hipError_t set_attribute(graph_node *node, hipKernelNodeAttrID attribute,
                                const void *value) {
  void *kept;
  size_t size;
  TRY(locate(node, attribute, value, &kept, &size));
  memcpy(kept, value, size);
  return hipSuccess;
}

hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t hNode, hipKernelNodeAttrID attr,
                                          const hipKernelNodeAttrValue *value) {
  return API_CALL(set_attribute(hNode, attr, value));
}

static hipError_t copy_attributes(const graph_node *from, graph_node *to) {
  TRY(node_check_type(from, hipGraphNodeTypeKernel));
  TRY(node_check_type(to, hipGraphNodeTypeKernel));
  to->attributes = from->attributes;
  return hipSuccess;
}

hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t hSrc, hipGraphNode_t hDst) {
  return API_CALL(copy_attributes(hSrc, hDst));
}
