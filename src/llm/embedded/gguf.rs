//! Writes GGUF version 3, with just the value and tensor types that a small Llama needs.

use std::io::{self, Write};

// GGUF's codes for the types of tensors and of metadata values.
const TENSOR_FLOAT32: u32 = 0;
const TENSOR_BFLOAT16: u32 = 30;
const UINT32: u32 = 4;
const INT32: u32 = 5;
const FLOAT32: u32 = 6;
const BOOLEAN: u32 = 7;
const STRING: u32 = 8;
const ARRAY: u32 = 9;

const ALIGNMENT: usize = 32;

pub enum Meta {
    Count(u32),
    Real(f32),
    Flag(bool),
    Text(String),
    Texts(Vec<String>),
    Numbers(Vec<i32>),
}

pub struct Tensor {
    pub name: String,
    /// Outermost first, as PyTorch has it.
    pub shape: Vec<usize>,
}

impl Tensor {
    /// llama.cpp wants vectors as 32-bit floats. Matrices stay in bfloat16.
    pub fn is_vector(&self) -> bool {
        self.shape.len() < 2
    }

    fn bytes(&self) -> usize {
        self.shape.iter().product::<usize>() * if self.is_vector() { 4 } else { 2 }
    }
}

/// The tensors' data must follow in the same order, each through `write_aligned`.
pub fn write_head(out: &mut impl Write, meta: &[(&str, Meta)], tensors: &[Tensor]) -> io::Result<()> {
    let mut head = b"GGUF".to_vec();
    head.extend(3u32.to_le_bytes());
    put_size(&mut head, tensors.len());
    put_size(&mut head, meta.len());
    for (key, value) in meta {
        put_text(&mut head, key);
        put_meta(&mut head, value);
    }
    let mut offset = 0;
    for tensor in tensors {
        put_text(&mut head, &tensor.name);
        head.extend((tensor.shape.len() as u32).to_le_bytes());
        for &size in tensor.shape.iter().rev() {
            put_size(&mut head, size);
        }
        head.extend(if tensor.is_vector() { TENSOR_FLOAT32 } else { TENSOR_BFLOAT16 }.to_le_bytes());
        put_size(&mut head, offset);
        offset += tensor.bytes().next_multiple_of(ALIGNMENT);
    }
    write_aligned(out, &head)
}

pub fn write_aligned(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes)?;
    out.write_all(&[0; ALIGNMENT][..bytes.len().next_multiple_of(ALIGNMENT) - bytes.len()])
}

fn put_size(out: &mut Vec<u8>, size: usize) {
    out.extend((size as u64).to_le_bytes());
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    put_size(out, text.len());
    out.extend(text.bytes());
}

fn put_meta(out: &mut Vec<u8>, value: &Meta) {
    let kinds: &[u32] = match value {
        Meta::Count(_) => &[UINT32],
        Meta::Real(_) => &[FLOAT32],
        Meta::Flag(_) => &[BOOLEAN],
        Meta::Text(_) => &[STRING],
        Meta::Texts(_) => &[ARRAY, STRING],
        Meta::Numbers(_) => &[ARRAY, INT32],
    };
    out.extend(kinds.iter().flat_map(|kind| kind.to_le_bytes()));
    match value {
        Meta::Count(count) => out.extend(count.to_le_bytes()),
        Meta::Real(real) => out.extend(real.to_le_bytes()),
        Meta::Flag(flag) => out.push((*flag).into()),
        Meta::Text(text) => put_text(out, text),
        Meta::Texts(texts) => {
            put_size(out, texts.len());
            for text in texts {
                put_text(out, text);
            }
        }
        Meta::Numbers(numbers) => {
            put_size(out, numbers.len());
            out.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
    }
}
