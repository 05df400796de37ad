// A llama model with seeded random weights, in GGUF version 3. It says nothing sensible, but a real server runs it.
import { writeFile } from 'node:fs/promises';

export const CONTEXT_TOKENS = 32_768;
export const EMBEDDING_SIZE = 32;

const FEED_FORWARD_SIZE = 64;
const ALIGNMENT = 32;
const F32_TENSOR = 0;
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const CHAT_TEMPLATE =
  "{% for message in messages %}{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}" +
  "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}";

/** One token for each byte of a text. The tokenizer writes a space as ▁, which would otherwise take three. */
const VOCABULARY = [
  ['<unk>', TOKEN.unknown],
  ['<|im_start|>', TOKEN.control],
  ['<|im_end|>', TOKEN.control],
  ['▁', TOKEN.normal],
  ...Array.from({ length: 256 }, (_, byte) => [`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`, TOKEN.byte]),
];

/** The server answers 500 when a reply is not UTF-8, as random bytes seldom are. */
function isSpoken(id) {
  const [token, type] = VOCABULARY[id];
  return type === TOKEN.byte ? /^<0x[2-7].>$/.test(token) && token !== '<0x7F>' : ['▁', '<|im_end|>'].includes(token);
}

const littleEndian = (size, method) => (value) => {
  const bytes = Buffer.alloc(size);
  bytes[method](value);
  return bytes;
};
const u32 = littleEndian(4, 'writeUInt32LE');
const i32 = littleEndian(4, 'writeInt32LE');
const f32 = littleEndian(4, 'writeFloatLE');
const u64 = (value) => littleEndian(8, 'writeBigUInt64LE')(BigInt(value));
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const U32 = { code: 4, encode: u32 };
const I32 = { code: 5, encode: i32 };
const F32 = { code: 6, encode: f32 };
const BOOLEAN = { code: 7, encode: (value) => Buffer.of(Number(value)) };
const TEXT = { code: 8, encode: text };
const listOf = ({ code, encode }) => ({
  code: 9,
  encode: (items) => Buffer.concat([u32(code), u64(items.length), ...items.map(encode)]),
});

const METADATA = [
  ['general.architecture', TEXT, 'llama'],
  ['general.name', TEXT, 'tiny'],
  ['llama.context_length', U32, CONTEXT_TOKENS],
  ['llama.embedding_length', U32, EMBEDDING_SIZE],
  ['llama.feed_forward_length', U32, FEED_FORWARD_SIZE],
  ['llama.block_count', U32, 1],
  ['llama.attention.head_count', U32, 1],
  ['llama.attention.layer_norm_rms_epsilon', F32, 1e-5],
  ['tokenizer.ggml.model', TEXT, 'llama'],
  ['tokenizer.ggml.tokens', listOf(TEXT), VOCABULARY.map(([token]) => token)],
  ['tokenizer.ggml.token_type', listOf(I32), VOCABULARY.map(([, type]) => type)],
  ['tokenizer.ggml.unknown_token_id', U32, 0],
  ['tokenizer.ggml.bos_token_id', U32, 1],
  ['tokenizer.ggml.eos_token_id', U32, 2],
  ['tokenizer.ggml.add_bos_token', BOOLEAN, false],
  // The server runs the start of the assistant's turn through a schema's grammar, which refuses an added space.
  ['tokenizer.ggml.add_space_prefix', BOOLEAN, false],
  ['tokenizer.chat_template', TEXT, CHAT_TEMPLATE],
];

/** The same seed gives the same file. */
export async function writeTinyModel(file, seed = 1) {
  await writeFile(file, gguf(tensors(seed)));
}

function tensors(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return (state / 2 ** 32 - 0.5) * 0.4;
  };
  const matrix = (name, columns, rows, weight = random) => ({
    name,
    shape: [columns, rows],
    values: Array.from({ length: columns * rows }, (_, index) => weight(index % columns, Math.floor(index / columns))),
  });
  const norm = (name) => ({ name, shape: [EMBEDDING_SIZE], values: Array(EMBEDDING_SIZE).fill(1) });
  // Every token has the same first component, so the output's first column is a bias: it keeps replies to ASCII.
  const input = (column) => (column === 0 ? 1 : random());
  const output = (column, id) => (column > 0 ? random() : isSpoken(id) ? 0 : -100);
  const sparingFirst = (_column, row) => (row === 0 ? 0 : random());
  return [
    matrix('token_embd', EMBEDDING_SIZE, VOCABULARY.length, input),
    norm('blk.0.attn_norm'),
    ...['q', 'k', 'v'].map((part) => matrix(`blk.0.attn_${part}`, EMBEDDING_SIZE, EMBEDDING_SIZE)),
    matrix('blk.0.attn_output', EMBEDDING_SIZE, EMBEDDING_SIZE, sparingFirst),
    norm('blk.0.ffn_norm'),
    matrix('blk.0.ffn_gate', EMBEDDING_SIZE, FEED_FORWARD_SIZE),
    matrix('blk.0.ffn_up', EMBEDDING_SIZE, FEED_FORWARD_SIZE),
    matrix('blk.0.ffn_down', FEED_FORWARD_SIZE, EMBEDDING_SIZE, sparingFirst),
    norm('output_norm'),
    matrix('output', EMBEDDING_SIZE, VOCABULARY.length, output),
  ];
}

function gguf(tensors) {
  const header = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(METADATA.length)];
  for (const [key, type, value] of METADATA) header.push(text(key), u32(type.code), type.encode(value));
  const data = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    header.push(text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(F32_TENSOR), u64(offset));
    const bytes = aligned(Buffer.concat(values.map(f32)));
    data.push(bytes);
    offset += bytes.length;
  }
  return Buffer.concat([aligned(Buffer.concat(header)), ...data]);
}
