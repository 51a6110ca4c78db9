//! From an ONNX file to a plan. It knows the operators that the trainers export, and refuses any other by name.
//! The build script shares this file.

use tract_onnx::Onnx;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::pb::{GraphProto, NodeProto, TensorProto};
use tract_onnx::tract_core::internal::*;

use super::plan::{Convolution, Layer, Numbers, Operation, Plan, Pooling, Side, Window};

/// A tensor that is known before any run.
#[derive(Clone)]
struct Constant {
    dims: Vec<usize>,
    numbers: Numbers,
}

/// What the names in a graph stand for so far.
struct Graph<'a> {
    proto: &'a GraphProto,
    constants: HashMap<&'a str, Constant>,
    values: HashMap<&'a str, usize>,
    layers: Vec<Layer>,
}

pub fn read(mut bytes: &[u8]) -> TractResult<Plan> {
    let proto = &Onnx::default().proto_model_for_read(&mut bytes)?.graph.context("the file has no graph")?;
    let constants = proto.initializer.iter().map(|tensor| Ok((tensor.name.as_str(), constant(tensor)?)));
    let input = proto.input.first().context("the graph has no input")?;
    let values = HashMap::from([(input.name.as_str(), 0)]);
    let mut graph = Graph { proto, constants: constants.collect::<TractResult<_>>()?, values, layers: Vec::new() };
    for node in &proto.node {
        graph.add(node).with_context(|| format!("cannot run the {} named “{}”", node.op_type, node.name))?;
    }
    let outputs = proto.output.iter().map(|output| graph.value(&output.name)).collect::<TractResult<Vec<_>>>()?;
    ensure!(!outputs.is_empty(), "the graph has no output");
    Ok(Plan { layers: graph.layers, outputs })
}

fn constant(tensor: &TensorProto) -> TractResult<Constant> {
    let bytes = tensor.raw_data.clone();
    ensure!(!bytes.is_empty(), "“{}” has no raw data", tensor.name);
    let numbers = match DataType::try_from(tensor.data_type)? {
        DataType::Float => Numbers::Float(bytes),
        DataType::Int8 => Numbers::Steps(bytes, vec![1.0]),
        other => bail!("“{}” holds {other:?}", tensor.name),
    };
    let dims: Vec<usize> = tensor.dims.iter().map(|&dim| dim as usize).collect();
    let count = dims.iter().try_fold(1_usize, |count, &dim| count.checked_mul(dim));
    ensure!(count == Some(numbers.values().len()), "“{}” does not fill its shape", tensor.name);
    Ok(Constant { dims, numbers })
}

impl<'a> Graph<'a> {
    fn add(&mut self, node: &'a NodeProto) -> TractResult<()> {
        let name = node.output.first().context("it has no output")?;
        if let Some(constant) = self.fold(node)? {
            self.constants.insert(name, constant);
            return Ok(());
        }
        let first = node.input.first().context("it has no input")?;
        let (mut value, is_relu) = (self.value(first)?, node.op_type == "Relu");
        if is_relu && value > 0 && self.has_one_reader(value) {
            self.layers[value - 1].floor = 0.0;
        } else if node.op_type != "Cast" {
            let operation = self.operation(node)?;
            let count = if matches!(operation, Operation::Add | Operation::Join) { node.input.len() } else { 1 };
            let inputs = node.input[..count].iter().map(|name| self.value(name)).collect::<TractResult<_>>()?;
            self.layers.push(Layer { operation, inputs, floor: if is_relu { 0.0 } else { f32::NEG_INFINITY } });
            value = self.layers.len();
        }
        self.values.insert(name, value);
        Ok(())
    }

    fn has_one_reader(&self, value: usize) -> bool {
        let read =
            self.proto.node.iter().flat_map(|node| &node.input).chain(self.proto.output.iter().map(|it| &it.name));
        read.filter(|name| self.values.get(name.as_str()) == Some(&value)).count() == 1
    }

    fn value(&self, name: &str) -> TractResult<usize> {
        self.values.get(name).copied().with_context(|| format!("nothing computes “{name}”"))
    }

    fn constant(&self, node: &NodeProto, input: usize) -> TractResult<&Constant> {
        let name = node.input.get(input).map_or("", String::as_str);
        self.constants.get(name).with_context(|| format!("its input {input} is no constant"))
    }

    fn floats(&self, node: &NodeProto, input: usize) -> TractResult<Vec<f32>> {
        Ok(self.constant(node, input)?.numbers.values())
    }

    /// The output of a node that needs no run.
    fn fold(&self, node: &NodeProto) -> TractResult<Option<Constant>> {
        Ok(match node.op_type.as_str() {
            "Constant" => Some(constant(node.get_attr("value")?)?),
            "Identity" => Some(self.constant(node, 0)?.clone()),
            "DequantizeLinear" => {
                let (Constant { dims, numbers }, scales) = (self.constant(node, 0)?.clone(), self.floats(node, 1)?);
                let Numbers::Steps(steps, _) = numbers else { bail!("it needs signed bytes") };
                let is_by_output = node.get_attr::<i64>("axis")? == 0 && dims.first() == Some(&scales.len());
                ensure!(is_by_output && node.input.len() == 2, "it needs a scale for each output, and no zero point");
                Some(Constant { dims, numbers: Numbers::Steps(steps, scales) })
            }
            _ => None,
        })
    }

    fn operation(&self, node: &NodeProto) -> TractResult<Operation> {
        let numbers = |name| node.get_attr_slice::<i64>(name);
        let pooling = if node.op_type.contains("Max") { Pooling::Greatest } else { Pooling::Mean };
        Ok(match node.op_type.as_str() {
            "Conv" => Operation::Convolve(self.convolution(node)?),
            "Add" | "Relu" => Operation::Add,
            "Concat" if node.get_attr::<i64>("axis")? == 1 => Operation::Join,
            "BatchNormalization" => self.normalization(node)?,
            "MaxPool" | "AveragePool" if numbers("pads")? == [0; 4] && !node.get_attr::<bool>("ceil_mode")? => {
                Operation::Pool(pooling, Some(window(node)?))
            }
            // The lookout also names its axis of channels, where it has only one.
            "ReduceMax" | "ReduceMean" if numbers("axes")?.ends_with(&[2, 3]) => Operation::Pool(pooling, None),
            "Resize"
                if node.get_attr::<&str>("mode")? == "nearest" && self.floats(node, 2)? == [1.0, 1.0, 2.0, 2.0] =>
            {
                Operation::Enlarge(2)
            }
            _ => bail!("no model of Chalkwork's has such a layer"),
        })
    }

    fn convolution(&self, node: &NodeProto) -> TractResult<Convolution> {
        let (window, Constant { dims, numbers }) = (window(node)?, self.constant(node, 1)?.clone());
        let [outputs, channels, rows, columns] = dims[..].try_into()?;
        let bias = if node.input.len() > 2 { self.floats(node, 2)? } else { vec![0.0; outputs] };
        ensure!(window.0.map(|side| side.size) == [rows, columns] && bias.len() == outputs, "its sizes disagree");
        Ok(Convolution { window, channels, kernel: numbers, bias })
    }

    fn normalization(&self, node: &NodeProto) -> TractResult<Operation> {
        let epsilon: f32 = node.get_attr("epsilon")?;
        let [gains, offsets, means, variances] = [1, 2, 3, 4].map(|input| self.floats(node, input));
        let factors = gains?.into_iter().zip(variances?).map(|(gain, variance)| gain / (variance + epsilon).sqrt());
        let lines = factors.zip(offsets?).zip(means?).map(|((factor, offset), mean)| (factor, offset - mean * factor));
        Ok(Operation::Scale(lines.collect()))
    }
}

fn window(node: &NodeProto) -> TractResult<Window> {
    /// Far more than any model needs, and few enough that no size can overflow.
    const LARGEST: i64 = 64;
    let pair = |name: &str, least: i64| -> TractResult<[usize; 2]> {
        let numbers = node.get_attr_opt_slice::<i64>(name)?.map_or(vec![least; 2], <[i64]>::to_vec);
        // Pads come for both ends, and must be the same at each.
        let is_sound = numbers.len() > 1 && numbers.chunks(2).all(|pair| pair == &numbers[..2]);
        ensure!(is_sound && numbers.iter().all(|it| (least..=LARGEST).contains(it)), "its {name} are {numbers:?}");
        Ok([numbers[0] as usize, numbers[1] as usize])
    };
    let (sizes, strides) = (pair("kernel_shape", 1)?, pair("strides", 1)?);
    let (dilations, pads) = (pair("dilations", 1)?, pair("pads", 0)?);
    Ok(Window([0, 1].map(|it| Side {
        size: sizes[it],
        stride: strides[it],
        dilation: dilations[it],
        padding: pads[it],
    })))
}
