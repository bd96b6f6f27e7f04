import * as mui from "@mui/material";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const sizes = ["Small", "Large"];

function Page() {
  const [asking, ask] = useState(false);
  const [tags, setTags] = useState([]);
  const ticks = (name) => ({ onChange: (_, checked) => note(`${name} ${checked}`) });
  return (
    <mui.Stack spacing={2} sx={{ width: 400 }}>
      <mui.TextField label="Name" onChange={(event) => note(`Name ${event.target.value}`)} />
      <mui.FormControlLabel label="Gift" control={<mui.Checkbox {...ticks("Gift")} />} />
      <mui.FormControlLabel label="News" control={<mui.Switch defaultChecked {...ticks("News")} />} />
      <mui.RadioGroup onChange={(_, value) => note(`By ${value}`)}>
        <mui.FormControlLabel label="By post" value="post" control={<mui.Radio />} />
      </mui.RadioGroup>
      <mui.TextField select label="Size" defaultValue="Small" onChange={(event) => note(`Size ${event.target.value}`)}>
        {sizes.map((size) => <mui.MenuItem key={size} value={size}>{size}</mui.MenuItem>)}
      </mui.TextField>
      <mui.Select
        multiple
        value={tags}
        inputProps={{ "aria-label": "Tags" }}
        onChange={({ target }) => (setTags(target.value), note(`Tags ${target.value}`))}
      >
        {sizes.map((size) => <mui.MenuItem key={size} value={size}>{size}</mui.MenuItem>)}
      </mui.Select>
      <mui.Autocomplete
        options={["Oslo", "Rome"]}
        onChange={(_, town) => note(`Town ${town}`)}
        renderInput={(props) => <mui.TextField {...props} label="Town" />}
      />
      <mui.Button disabled><span>Pay</span></mui.Button>
      <mui.Button onClick={() => ask(true)}>Delete</mui.Button>
      <mui.Grow in={false} style={{ visibility: "visible" }}><p>Saved</p></mui.Grow>
      <mui.Dialog open={asking}>
        <mui.DialogTitle>Really?</mui.DialogTitle>
        <mui.TextField label="Name" onChange={(event) => note(`Asked ${event.target.value}`)} />
        <mui.Button onClick={() => (ask(false), note("Deleted"))}>Confirm</mui.Button>
      </mui.Dialog>
    </mui.Stack>
  );
}

createRoot(document.getElementById("root")).render(<Page />);
