import { Checkbox, Dialog, RadioGroup, Select, Switch } from "radix-ui";
import { createRoot } from "react-dom/client";

const box = { width: 24, height: 24 };
const over = { position: "fixed", background: "white" };
const ticks = (name) => ({ id: name, style: box, onCheckedChange: (checked) => note(`${name} ${checked}`) });

createRoot(document.getElementById("root")).render(
  <form onSubmit={(event) => event.preventDefault()} style={{ display: "grid", width: 400, gap: 8 }}>
    <label>Name <input onChange={(event) => note(`Name ${event.target.value}`)} /></label>
    <Checkbox.Root {...ticks("Gift")} />
    <label htmlFor="Gift">Gift</label>
    <Switch.Root defaultChecked {...ticks("News")} />
    <label htmlFor="News">News</label>
    <RadioGroup.Root onValueChange={(value) => note(`By ${value}`)}>
      <RadioGroup.Item id="post" value="post" style={box} />
      <label htmlFor="post">By post</label>
    </RadioGroup.Root>
    <Select.Root defaultValue="Small" onValueChange={(size) => note(`Size ${size}`)}>
      <Select.Trigger aria-label="Size"><Select.Value /></Select.Trigger>
      <Select.Portal>
        <Select.Content style={{ background: "white" }}>
          <Select.Viewport>
            {["Small", "Large"].map((size) => (
              <Select.Item key={size} value={size}><Select.ItemText>{size}</Select.ItemText></Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
    <button disabled><span>Pay</span></button>
    <Dialog.Root>
      <Dialog.Trigger>Delete</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={{ ...over, inset: 0, opacity: 0.5 }} />
        <Dialog.Content aria-describedby={undefined} style={{ ...over, top: 200, left: 500 }}>
          <Dialog.Title>Really?</Dialog.Title>
          <label>Name <input onChange={(event) => note(`Asked ${event.target.value}`)} /></label>
          <Dialog.Close onClick={() => note("Deleted")}>Confirm</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  </form>,
);
