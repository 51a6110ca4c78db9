// The network of Fu and Kara (2009), Table 1, as a fully convolutional ONNX model.
// Its weights are random, which costs the same time as trained ones. Its activation is ReLU, the cheapest there is.
import proto from "onnx-proto";

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const FLOAT = TensorProto.DataType.FLOAT;

/** Inputs, outputs and kernel size. The third is the fully connected layer, slid over the feature maps. */
const CONVOLUTIONS = [
  [1, 5, 5],
  [5, 30, 5],
  [30, 50, 5],
  [50, 6, 1],
];
const SUBSAMPLED_LAYERS = 2;

/** 800×600, and eleven more levels that are each 1.25 times smaller. */
export const PYRAMID = Array.from({ length: 12 }, (_, level) =>
  [800, 600].map((side) => Math.round(side / 1.25 ** level)),
);

export function baselineModel() {
  const [node, initializer] = [[], []];
  const last = () => node.at(-1)?.output[0] ?? "image";
  const add = (opType, weights = [], attribute = []) =>
    node.push({ opType, input: [last(), ...weights], output: [`layer${node.length}`], attribute });
  const random = (dims) => {
    const floatData = Array.from({ length: dims.reduce((a, b) => a * b) }, () => (Math.random() - 0.5) / 5);
    initializer.push({ name: `weights${initializer.length}`, dims, dataType: FLOAT, floatData });
    return initializer.at(-1).name;
  };
  const two = (name) => ({ name, type: AttributeProto.AttributeType.INTS, ints: [2, 2] });
  CONVOLUTIONS.forEach(([inputs, outputs, kernel], layer) => {
    add("Conv", [random([outputs, inputs, kernel, kernel]), random([outputs])]);
    if (layer < CONVOLUTIONS.length - 1) add("Relu");
    if (layer < SUBSAMPLED_LAYERS) add("AveragePool", [], [two("kernel_shape"), two("strides")]);
  });
  const tensor = (name) => ({ name, type: { tensorType: { elemType: FLOAT } } });
  const graph = { name: "fu-kara", node, initializer, input: [tensor("image")], output: [tensor(last())] };
  return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}
