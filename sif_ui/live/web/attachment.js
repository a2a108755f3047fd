// An invisible component that receives a large part of a chart; see ../attachment.py.
// `sifAttached(id)` gives that part once it has arrived, which the event "sif-attached" announces.
const ID_LENGTH = 64;

const decode = (bytes) => new TextDecoder().decode(bytes);

export default function ({ key, data }) {
  const id = decode(data.subarray(0, ID_LENGTH));
  const all = (window.sifAttachments ??= new Map()); // by the key of their element
  window.sifAttached = (wanted) => [...all.values()].find((each) => each.id === wanted)?.contents;
  if (all.get(key)?.id === id) return;
  all.set(key, { id, contents: JSON.parse(decode(data.subarray(ID_LENGTH))) });
  dispatchEvent(new Event("sif-attached"));
}
